package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestAMessageIsSentOnlyAfterTheUserHasSeenWhereItGoes(t *testing.T) {
	d := explore(t, "example:live-executor").keys("p").says("can reach the agent", "press m to send it a message")
	d.keys("m").sees("hello").keys("enter").sees("Send 2 messages?", "1 in 0.3 over JSONRPC to http://127.0.0.1")
	d.keys("n").says("can reach the agent").lacks("call send")
	d.keys("m enter y").says("Every 0.3 SDK can get an answer", "No 1.0 SDK that could be judged can").sees("card call send")
	d.at("gets a wrong role").says("answers 1.0 calls with 0.3 roles and parts")

	d.keys("enter").sees("the reply to a 1.0 message", "[1 Fields]  [2] Bytes").at(`rejects "agent"`).lacks("Convert")
	d.keys("x").sees("Message 4").keys("esc 3").says("Only a whole card has that screen").keys("esc").sees("[5 Clients]")
}

func TestALocalCardHasNoAgentToSendTo(t *testing.T) {
	explore(t, "example:tide").keys("m").says("Only a card from the network")
}

func TestACapturedTaskOpensSideBySide(t *testing.T) {
	d := explore(t, fixture.Path("testdata/faults/task-0.3.binpb")).sees("Task · protobuf written by v0.3.0")
	d.says("v0.3.0 reads all of it", "v1.0.1 fails at byte 31").keys("2").sees("[2 Bytes]", "artifact_id")
}

func TestEachFormOfAMessageIsNamedAndRead(t *testing.T) {
	const part03, part10 = `[{"kind":"data","data":{"a":1}}]`, `[{"text":"Ahoy"}]`
	for content, want := range map[string]string{
		`{"kind":"message","messageId":"m","role":"agent","parts":` + part03 + `}`:                                                  "Message · written for 0.3|✓ v0.3.0 reads all",
		`{"message":{"messageId":"m","role":"ROLE_AGENT","content":` + part10 + `}}`:                                                "Message · written for 0.3|✓ v0.3.0 reads all",
		`{"jsonrpc":"2.0","id":1,"result":{"task":{"id":"t","status":{"state":"TASK_STATE_WORKING"}}}}`:                             "Task · written for 1.0|✓ v1.0.1 reads all",
		`{"jsonrpc":"2.0","method":"SendMessage","params":{"message":{"messageId":"m","role":"ROLE_USER","parts":` + part10 + `}}}`: "SendMessageRequest · written for 1.0|✓ v1.0.1 reads all",
	} {
		explore(t, write(t, filepath.Join(t.TempDir(), "captured.json"), content)).resize(160, 30).says(strings.Split(want, "|")...).keys("2").sees("[2 Bytes]").lacks("not in the bytes")
	}
}
