package ui

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const minifiedCard = `{"name":"潮汐","description":"d","version":"1","capabilities":{},"skills":[],` +
	`"url":"http://0.0.0.0:80/a2a","defaultInputModes":["text/plain"],"defaultOutputModes":["text/plain"]}`

const yamlCard = `# an agent
kind: Agent
card:
  name: Tide
  description: |
    url: this is no key
  url: http://0.0.0.0:80/a2a
  version: "1"
  capabilities: {streaming: true}
  skills: []
`

func TestSourceOpensAtTheCursorsLineAndReturns(t *testing.T) {
	d := explore(t, "example:tide").keys("T").sees("─ Source").at(` 5 │   "url": "https://tide.example.com/a2a",`)
	d.keys("j j esc").lacks("─ Source").at("url", "supported_interfaces")
	d.keys("T T").lacks("─ Source")
	d.keys("T 2").sees("[2 Bytes]").lacks("─ Source")
}

func TestSourceOpensFromEveryScreen(t *testing.T) {
	card := strings.Replace(string(fixture.WithSkills(t, 1)), "tide.example.com/a2a", "0.0.0.0/a2a", 1)
	for _, keys := range []string{"0", "1 / 0.0.0.0 enter", "1 / 0.0.0.0 enter 2", "4 / wildcard enter"} {
		explore(t, cardFile(t, card)).keys(keys).keys("T").at("✗", "0.0.0.0/a2a")
	}
	explore(t, "example:tide-1.0", "example:tide-dual").keys("T").at(`{`)
	explore(t, "example:tide").keys("3 T").sees("─ Source")
	explore(t, "example:signed").keys("6 T").sees("─ Source")
}

func TestSourceTellsFindingsAndLeadsToTheirFields(t *testing.T) {
	d := explore(t, "example:messy").keys("T g j").sees("This line has no finding")
	d.keys("/ 0.0.0.0 enter").at("✗", `"url"`).sees("fix: ")
	d.keys("z").sees("─ Detail").keys("esc").at(`"url"`)
	d.keys("] [").at(`"url"`).keys("enter").sees("[1 Fields]").at("url", "supported_interfaces")
}

func TestSourceLaysMinifiedTextOut(t *testing.T) {
	d := explore(t, cardFile(t, minifiedCard)).keys("T").sees("laid out here", `1:2 │   "name": "潮汐",`)
	d.at("✗", `1:76 │   "url": "http://0.0.0.0:80/a2a",`).sees(`"capabilities": {},`)
}

func TestSourceShowsTheYAMLAroundACard(t *testing.T) {
	file := write(t, filepath.Join(t.TempDir(), "agent.yaml"), yamlCard)
	d := explore(t, file).keys("T").sees("1 │ # an agent").at("✗", " 7 │   url: http://0.0.0.0:80/a2a")
	d.keys("j enter").at("version")
}

func TestSourceShowsFixesAndConversionSteps(t *testing.T) {
	explore(t, cardFile(t, minifiedCard)).keys("A T / preferredT enter").at(`"preferredTransport": "JSONRPC"`)
	file := write(t, filepath.Join(t.TempDir(), "agent.yaml"), yamlCard)
	explore(t, file).keys("A T").sees("the fixed card, as JSON").keys("/ preferredT enter").at("JSONRPC")
	explore(t, "example:tide").keys("3 ] ] 1 T / supportedInterfaces enter").at(`"supportedInterfaces"`)
}

func TestSourceOfProtobufIsWhatItsWriterReads(t *testing.T) {
	explore(t, "example:tide-grpc").keys("/ Harbour enter T").sees("protobuf has no text").at(`"organization"`)
}

func TestSourceMasksASecretThatARowsEndWouldCut(t *testing.T) {
	secret := strings.Repeat("hunter2", 30)
	card := "{\n\"name\": \"n\",\n\"url\": \"https://me:" + secret + "@a.example.com/?token=" + secret + "\"\n}"
	d := explore(t, cardFile(t, card)).keys("T").at(`"url"`).lacks("hunter")
	d.keys("/ nter2hu enter").sees("no match")
}

func TestSourceKeepsItsPlaceInABigCardWhenResized(t *testing.T) {
	d := explore(t, cardFile(t, string(fixture.WithSkills(t, 2000)))).keys("T G")
	last := strings.Fields(d.View()[strings.Index(d.View(), "\n>")+2:])[0]
	d.resize(40, 20).at(last).resize(120, 40).at(last)
}

// BenchmarkSource presses the source view's keys on cards near the size limit. It reports the longest that one
// call of Update and the View after it took. The time of an operation includes the jobs.
func BenchmarkSource(b *testing.B) {
	const size = 15 << 20
	cards := map[string]string{
		"lines": strings.Repeat(
			"\"tide\",\n",
			size/8/100,
		) + strings.Repeat(
			`"`+strings.Repeat("long ", 14)+"\",\n",
			size/76,
		),
		"string": `"` + strings.Repeat("潮汐 tide ", size/12) + `",`,
	}
	for name, items := range cards {
		b.Run(name, func(b *testing.B) {
			card := fmt.Sprintf(`{"name": "n", "url": "u", "skills": [], "x-notes": [%s "end"]}`, items)
			d := driveAt(b, Options{Sources: []string{cardFile(b, card)}}, 120, 40)
			d.theme = colourful(b)
			var slowest time.Duration
			d.observe = func(took time.Duration) { slowest = max(slowest, took) }
			for b.Loop() {
				d.keys("T").sees("Source").keys("j pgdown G k k k ] g / kraken enter esc")
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}
