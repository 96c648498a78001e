package ui

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestTheStartScreenOpensAnExampleOrWhatIsTyped(t *testing.T) {
	d := explore(t).keys("down down enter").sees("example:tide-1.0", "[1 Fields]").keys("esc").at("back to")
	for _, example := range append(load.Examples(), load.PracticeDeployments()...) {
		d.sees(example.Source, example.About)
	}
	explore(t).keys("example:legacy enter").sees("Ferry Times")
	if explore(t).keys("a q").quit || !explore(t).keys("q").quit {
		t.Error("q must quit only while nothing is typed")
	}
}

func TestAFailedLoadKeepsWhatIsOpen(t *testing.T) {
	explore(t, "missing.json").sees("missing.json: no such file", "hint:").keys("esc").sees("example:tide")
	file := cardFile(t, fixture.Example(t, "tide"))
	d := explore(t, file).menu("Open a file").answers("missing.json").sees("no such file").keys("esc").at("url")
	write(t, file, `{"name": "x",}`)
	d.keys("r").sees("remove the comma").keys("esc").sees("Tide Agent")
}

func TestLoadingCanBeCancelled(t *testing.T) {
	d := explore(t, "example:tide").menu("Open a file")
	d.holding = true
	d.answers("example:legacy").lacks("loading").waits().sees("loading example:legacy", "esc cancel")
	d.keys("esc").sees("Cancelled").releaseAll().sees("Tide Agent").lacks("Ferry")
}

func TestALongPointerLeavesTheFileNameInTheTitle(t *testing.T) {
	key := strings.Repeat("deep", 30)
	content := `{"` + key + `": {"card": ` + fixture.Example(t, "tide") + `}}`
	file := write(t, filepath.Join(t.TempDir(), "registry.json"), content)
	explore(t, file+"#/"+key+"/card").sees("registry.json#/", "/card · Tide", "written for 0.3")
}

func TestWatchingKeepsThePlaceAndMarksTheChange(t *testing.T) {
	tide := fixture.Example(t, "tide")
	file := cardFile(t, tide)
	d := drive(t, Options{Sources: []string{file}, Watch: true}).keys("/ organization enter").awaits("Found")
	write(t, file, tide[:200])
	d.awaits("the last good card").at("Harbour")
	write(t, file, strings.Replace(tide, "Harbour Office", "Pilots", 1))
	d.awaits("Reloaded").at("● Pilots", "organization").lacks("last good card")
}

func TestCredentialsGoToAnotherHostOnlyAfterAYes(t *testing.T) {
	cards := map[string]string{"": fixture.Example(t, "tide")}
	first := fixture.Serve(t, cards)
	second := fixture.Serve(t, cards)
	options := Options{Sources: []string{first.URL}, Load: load.Options{Network: load.Network{Auth: "Bearer sesame"}}}
	d := drive(t, options).menu("Open a file").answers(second.URL).sees("Send your credentials to").keys("n")
	d.menu("Compare with").answers(second.URL).keys("enter").sees("[7 Compare]")
	if !strings.Contains(first.Requests(), "sesame") || second.Requests() == "" ||
		strings.Contains(second.Requests(), "sesame") {
		t.Errorf("the first host got:\n%s\nthe second:\n%s", first.Requests(), second.Requests())
	}
	if d.menu("Open a file").answers(second.URL).keys("y"); !strings.Contains(second.Requests(), "sesame") {
		t.Error("the credentials were withheld after a yes")
	}
}

func TestACardThatVariesOffersBoth(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide"), "1.0": fixture.Example(t, "tide-1.0")})
	// Go and .NET send no A2A-Version for the card, so they get the one for 0.3.
	d := explore(t, agent.URL).says("written for 1.0", "1.0 SDK can, except Go and .NET", "gives 0.3 clients another card")
	d.menu("other generation").says("written for 0.3", "gives 1.0 clients").keys("r").sees("written for 0.3")
	d.keys("5 G enter G").menu("Compare with the card that").says("[7 Compare]", "no longer declares 0.3")
}

func TestAPracticeAgentOpensOnItsClientsAndLeadsToTheDiagnosis(t *testing.T) {
	d := explore(t, "example:live-proxy").says("[5 Clients]", "runs at http://"+load.Host("example:live-proxy"), "press p")
	d.keys("p").says("No 1.0 SDK can", "forward the A2A-Version header")
}

func TestTheFreshTokenOnTheScreenCuresTheExpiredOne(t *testing.T) {
	for range 2 { // The first token is masked by the second time.
		d := explore(t, "example:live-token").lacks("fresh token").keys("p").says("The token has expired")
		token := regexp.MustCompile(`fresh-\d+`).FindString(d.View())
		d.menu("Log in").keys("down enter").answers(token).says("Every 0.3 SDK can reach").lacks("fresh token")
	}
}

func TestCredentialsForARealAgentStayOutOfPractice(t *testing.T) {
	var options Options
	options.Load.Network.Auth = "Bearer for-a-real-agent"
	drive(t, options).keys("example:live-token enter").lacks("Send your").keys("p").says("The token has expired")
}
