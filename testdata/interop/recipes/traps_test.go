package recipes_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	useSDKRoute = "sed -i -e 's/jsonRpcHandler, /agentCardHandler, &/' -e \"/^const app/a " +
		"app.use('/.well-known/agent-card.json', " +
		"agentCardHandler({ ...options, agentCardProvider: requestHandler }));\" " +
		"server.mjs"
	useProducer = "sed -i 's/byVersion(card, dualCard))/a2asrv.NewAgentCardHandler(" +
		"a2av0.NewStaticAgentCardProducer(\\&extended))); _, _ = card, dualCard/' server.go"
)

// Each mistake is a shell command that breaks a finished migration. The probe must then name the recipe's line
// that has the code, or else give the advice.
var mistakes = []struct{ name, sdk, command, code, advice string }{
	{name: "no layer", sdk: "js", command: "sed -i /legacyCompat/d server.mjs", code: "legacyCompat"},
	{name: "no fromJSON", sdk: "js", command: "sed -i s/AgentCard.fromJSON// server.mjs", code: "fromJSON"},
	{name: "the SDK's route", sdk: "js", command: useSDKRoute, code: "/.well-known/"},
	{
		name:    "an anonymous user",
		sdk:     "js",
		command: "sed -i 's/isAuthenticated: true/isAuthenticated: false/' agent.mjs",
		code:    "  userBuilder,",
	},
	{
		name:    "no extended card",
		sdk:     "js",
		command: "sed -i /ext-v1/d server.mjs",
		code:    "ext-v1.json",
	},
	{
		name:    "a card without 0.3",
		sdk:     "js",
		command: "cardscope convert card.json --to 1.0 --speaks 1.0 --write card-v1.json",
		advice:  "convert --server",
	},
	{
		name:    "an extended card without 0.3",
		sdk:     "js",
		command: "cardscope convert ext.json --to 1.0 --speaks 1.0 --write ext-v1.json",
		advice:  "convert --server",
	},
	{
		name:    "a 0.3 card for requests without the header",
		sdk:     "js",
		command: "cp card.json card-dual.json",
		code:    "/.well-known/",
	},
	{
		name:    "a2av0's extended card",
		sdk:     "go",
		command: "sed -i '/= answerExtendedCard/d' server.go",
		code:    "= answerExtendedCard(",
	},
	{
		name:    "errors without a Content-Type",
		sdk:     "go",
		command: "sed -i '/no Content-Type/{n;d}' server.go",
		code:    "no Content-Type",
	},
	{name: "a2av0's producer", sdk: "go", command: useProducer, code: "/.well-known/"},
	{
		name:    "one handler",
		sdk:     "go",
		command: "sed -i 's/byVersion(rpc, oldRPC)/rpc/' server.go",
		code:    "byVersion(rpc, oldRPC)",
	},
}

func TestAProbeNamesTheLineThatAvoidsAMistake(t *testing.T) {
	for _, mistake := range mistakes {
		t.Run(mistake.sdk+", "+mistake.name, func(t *testing.T) {
			p := newProject(t, mistake.sdk, true)
			p.migrate(true)
			before, _, _ := strings.Cut(p.run("cat "+p.source), mistake.code)
			line := strings.Count(before, "\n") + 1
			p.run(mistake.command)
			p.start()

			report, _ := p.try(p.command("probe") + " -o json") // Some of the mistakes give only a note.
			fixes := strings.Join(regexp.MustCompile(`"fix": ?".*`).FindAllString(report, -1), "\n")
			places := regexp.MustCompile(`\b`+p.sdk+`:[a-z-]+`).FindAllString(fixes, -1)
			isTheLine := func(place string) bool {
				return strings.Contains(p.run("cardscope explain "+place), fmt.Sprintf("\n>%3d ", line))
			}
			if !strings.Contains(fixes, mistake.advice) || mistake.code != "" && !slices.ContainsFunc(places, isTheLine) {
				readable, _ := p.try(p.command("probe"))
				t.Errorf("no fix leads to %q:\n%s", mistake.code+mistake.advice, readable)
			}
		})
	}
}
