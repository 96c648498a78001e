package ui

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func capture(t *testing.T, name string) string {
	t.Helper()
	return strings.ReplaceAll(string(fixture.Read(t, "testdata/captures/"+name)), "\n", "\r") // as a terminal pastes it
}

func TestAPasteOpensOnAnyScreen(t *testing.T) {
	d := drive(t, Options{}).pastes(capture(t, "xxd.txt")).sees("(pasted) · Kettle", "taken off: a hex dump")
	d.says("0.3 SDKs can read these bytes", "1.0 SDKs fail at byte 42").keys("5").sees("fails at byte 42", "wire-format")
	d.lacks("JSON deserialization").pastes(fixture.Example(t, "tide")).sees("(pasted) · Tide Agent")
	d.menu("Open a file").pastes(capture(t, "curl-v.txt")).sees("Kettle", "taken off: curl's log")
	d.keys("r").sees("Kettle")
}

func TestAPastedErrorIsExplainedAndAPastedAddressIsOnlyOffered(t *testing.T) {
	d := explore(t, "example:tide").pastes("proto: cannot parse invalid wire-format data").sees("What you pasted")
	d.keys("esc").pastes("it does not work at all").sees("no card, capture or error").keys("esc")
	d.pastes("cannot parse invalid wire-format data: " + capture(t, "b64.txt")).sees("What you pasted")
	d.keys("enter").sees("Kettle")

	agent := fixture.Serve(t, nil)
	d.pastes(agent.URL+"\r").sees("Open a file", agent.URL)
	if requests := agent.Requests(); requests != "" {
		t.Errorf("a paste alone made requests: %s", requests)
	}
}

func TestAPasteAsksBeforeItDropsFixes(t *testing.T) {
	explore(t, "example:looks-open").keys("F").sees("unsaved").pastes(capture(t, "b64.txt")).sees("Drop the unsaved fixes")
}

func TestACutCaptureShowsWhatWasRead(t *testing.T) {
	d := explore(t, fixture.Path("testdata/captures/trunc.hex")).sees("Kettle", "kettle.example.com")
	d.says("The capture is cut at byte 100").keys("2").sees("[2 Bytes]").keys("3").says("Only a whole card")
}

func TestNoScreenShowsTheCredentialsOfACapture(t *testing.T) {
	const headers = `"headers": [{"name": "Cookie", "value": "plum"}]`
	har := strings.ReplaceAll(capture(t, "text.har"), `"headers": []`, headers)
	for _, pasted := range []string{har, strings.Replace(capture(t, "curl-v.txt"), "Host: x", "X-Pass: plum", 1)} {
		d := drive(t, Options{}).resize(200, 50).pastes(pasted).sees("Kettle")
		for _, key := range []string{"1", "2", "3", "4", "5"} {
			d.keys(key).lacks("plum")
		}
		d.menu("source").sees("kettle.example.com").lacks("plum")
	}
}

func TestTheEventsOfAStreamOpenAsAList(t *testing.T) {
	const task = `data: {"task": {"id": "t", "status": {"state": "TASK_STATE_WORKING"}}}` + "\r\r"
	drive(t, Options{}).pastes(task+task).sees("Task", "v1.0.1 reads all of it").keys("enter").sees("[1 Fields]")
}
