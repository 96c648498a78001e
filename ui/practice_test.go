package ui

import (
	"regexp"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
)

func TestTheStartScreenFitsEveryExampleAndLeadsToTheDiagnosis(t *testing.T) {
	d := driveAt(t, Options{}, 80, 24).keys("enter esc").sees("back to")
	for _, example := range append(load.Examples(), load.PracticeDeployments()...) {
		d.sees(example.Source, example.About)
	}
	d.keys(strings.Repeat("down ", len(load.Examples())+2)).at("example:live ")
	d.keys("up").at("the tour").keys("down down down enter")
	d.sees("example:live-proxy", "[5 Deployment]", "runs at http://"+load.Host("example:live-proxy"), "p probes it")
	d.keys("1").sees("5 p probes it").keys("5 p").sees("version-header-dropped").lacks("probes it")
	d.keys("r").sees("example:live-proxy", load.Host("example:live-proxy"))
}

func TestTheFreshTokenOnTheScreenCuresTheExpiredOne(t *testing.T) {
	for range 2 { // the first token is masked by the second time
		d := explore(t, "example:live-token").lacks("fresh token").keys("p").sees("the token has expired")
		token := regexp.MustCompile(`fresh-\d+`).FindString(d.View())
		d.keys("i down enter").pastes(token).keys("enter").sees("0 errors, 0 warnings").lacks("fresh token")
	}
}

func TestCredentialsForARealAgentStayOutOfPractice(t *testing.T) {
	var options Options
	options.Load.Network.Auth = "Bearer for-a-real-agent"
	drive(t, options).keys("example:live-token enter").lacks("send your").keys("p").sees("the token has expired")
}

func TestPracticeDeploymentsAreListedWatchedAndExtended(t *testing.T) {
	d := explore(t, "example:live", "example:live-cache", "example:tide").sees("3 cards", "example:live-cache")
	d.filters("live-cache").keys("enter").sees("Tide Agent 1.4.0", "5 p probes it")
	drive(t, Options{Sources: []string{"example:live"}, Watch: true}).awaits("watching")
	explore(t, "example:live").keys("E").sees("example:live (extended)", "tide-table")
}
