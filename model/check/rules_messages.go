package check

// messageRules judge the replies to a test message. Package probe reports them.
var messageRules = group(GroupProbing,
	&Rule{
		Name:     "other-generation",
		Severity: Warning,
		Doc: "The agent answers with the events, parts, roles or states of the other generation. Most often its " +
			"SDK was upgraded, and its executor was not. Port the executor.",
	},
	&Rule{
		Name:     "malformed-reply",
		Severity: Warning,
		Doc:      "A reply breaks the specification: its envelope, its wrapper or a field is missing or wrong.",
	},
	&Rule{
		Name:     "no-first-task",
		Severity: Warning,
		Doc:      "The executor updates a task before it has published it. Publish the task first.",
	},
	&Rule{
		Name:     "agent-error",
		Severity: Warning,
		Doc:      "A message ends in an error, or in a failed task. Read the server's log.",
	},
	&Rule{
		Name:     "agent-dies",
		Severity: Error,
		Doc:      "The agent stops answering after a message. Read the end of its log.",
	},
	&Rule{
		Name:     "message-refused",
		Severity: Warning,
		Doc:      "The server refuses a message for its size, or for leaving out something optional.",
	},
	&Rule{
		Name:     "no-answer",
		Severity: Warning,
		Doc:      "The reply holds no message or artifact with any content.",
	},
	&Rule{
		Name:     "unfinished-task",
		Severity: Warning,
		Doc:      "A task never gets a final state, or its reply stays open after the answer. End each task.",
	},
	&Rule{
		Name:     "broken-stream",
		Severity: Warning,
		Doc:      "A reply is cut off, or a stream is empty or is not written as clients read it.",
	},
	&Rule{
		Name:     "held-stream",
		Severity: Warning,
		Doc: "The events of a stream arrive all at once, at its end. Turn off compression and buffering for " +
			"streams.",
	},
	&Rule{
		Name:     "slow-answer",
		Severity: Warning,
		Doc:      "The agent is silent for longer than a client or a proxy waits. Python waits 5 s by default.",
	},
)
