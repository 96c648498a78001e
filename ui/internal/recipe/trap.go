package recipe

// A Trap is a mistake that is easy to make with an SDK.
type Trap struct {
	Mistake string // Mistake says what the server's author did.
	Effect  string // Effect says what goes wrong, and for whom.
	// Errors are the messages that the mistake causes. An ellipsis stands for a part that varies.
	Errors []string

	line string // line is a part of the snippet's line that avoids the mistake.
	step int    // step is the number of the step that avoids the mistake, if no line does.
}
