package cli_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"

	"github.com/a2a-cardscope/cardscope/model"
)

func TestOtherJSONIsNeitherCheckedNorFixed(t *testing.T) {
	d := newDesk(t)
	d.keeps("not-cards/game.json", "not-cards/models.json", "not-cards/team.json")
	d.run(2, "fix not-cards --in-place").says("no file here holds an Agent Card")
	d.write("not-cards/tide.json", d.example("tide"))
	d.run(0, "fix not-cards --in-place --unsafe")
	d.run(0, "check not-cards").says("1 card", "skipped 3 other files")
}

func TestAPoorCardIsReportedAndNotWritten(t *testing.T) {
	d := newDesk(t)
	d.write("poor/a.json", `{"name":"An agent","url":"https://a.example","skills":[{"id":"a","name":"A","description":"a"}]}`)
	d.keeps("poor/a.json")
	d.run(1, "check poor").says("1 card")
	d.run(0, "fix poor --in-place").says("may be something else")
}

func TestAFileThatMayHoldACardFailsItsFolderToo(t *testing.T) {
	d := newDesk(t)
	d.write("chart/map.yaml", d.read("helm-configmap.yaml"))
	d.write("chart/tide.json", d.example("tide"))
	d.run(1, "check chart/map.yaml").says("template")
	d.run(1, "check chart").says(`map.yaml:4:9: error: this is a template`)
}

func TestUnrelatedFilesNeverFailAFolder(t *testing.T) {
	d := newDesk(t)
	d.write("repo/tide.json", d.example("tide"))
	d.write("repo/state.json", "")
	d.write("repo/page.json", "<html>Not found</html>")
	d.write("repo/types.binpb", "\x0a\x05\xff\xff\x00\x01")
	d.write("repo/data.json", "["+strings.Repeat(`{"name":"a","url":"u"},`, 1<<20)+"0]")
	d.run(0, "check repo").says("skipped 4 other files")
}

func TestACardUnderAnEnvelopesSignatureHasNoSafeFix(t *testing.T) {
	d := newDesk(t)
	d.keeps("signed-envelope.json")
	d.run(0, "fix signed-envelope.json --in-place").says("envelope")
}

func TestTwoFixesOfOneFileBothLandOrOneFails(t *testing.T) {
	d := newDesk(t)
	card := d.example("looks-open")
	for range 50 {
		d.write("two.json", "["+card+","+card+"]")
		var outputs [2]output
		var both sync.WaitGroup
		for i := range outputs {
			both.Go(func() { outputs[i] = d.try(fmt.Sprintf("fix two.json#/%d --in-place", i)) })
		}
		both.Wait()
		succeeded := 2 - (outputs[0].exit+outputs[1].exit)/2
		if landed := strings.Count(d.read("two.json"), "securityRequirements"); landed != succeeded || landed == 0 {
			t.Fatalf("%d fixes landed, and the exit codes are %d and %d", landed, outputs[0].exit, outputs[1].exit)
		}
	}
}

func TestAJSONRPCReplyIsNotReplacedByItsCard(t *testing.T) {
	d := newDesk(t)
	d.write("rpc.json", `{"jsonrpc":"2.0","id":7,"result":`+d.example("tide")+"}")
	d.keeps("rpc.json")
	d.run(2, "convert rpc.json --to 1.0 --write rpc.json").says("lose the rest")
	d.run(2, "sign rpc.json --key private.pem --kid k --write rpc.json").says("lose the rest")
}

func TestWithoutForceAWriteReplacesOnlyALoneCard(t *testing.T) {
	d := newDesk(t)
	d.stdin = `{"agents":[` + d.example("tide") + "]}"
	d.write("agents.json", d.stdin)
	d.write("registry.json", d.stdin)
	d.write("lone.json", d.example("tide"))
	d.keeps("agents.json")
	d.run(2, "convert --to 1.0 --write agents.json").says("--force")
	d.run(2, "convert example:tide --to 1.0 --write agents.json")
	d.run(0, "convert example:tide --to 1.0 --write registry.json --force")
	d.run(0, "convert example:tide --to 1.0 --write lone.json")
}

func TestAnExtendedCardIsWrittenForItsOwnerAlone(t *testing.T) {
	d := newDesk(t)
	d.write("old.json", d.example("tide"))
	d.run(0, "convert example:live --extended --to 1.0 --write new.json")
	d.run(0, "sign example:live --extended --key private.pem --kid k --write old.json")
	for _, name := range []string{"new.json", "old.json"} {
		info, err := os.Stat(d.path(name))
		must(t, err)
		if info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
	}
}

func TestABaselineKeepsTheEntriesOfFilesThatWereNotChecked(t *testing.T) {
	d := newDesk(t)
	for _, name := range []string{"a.json", "b.json", "gone.json"} {
		d.write(name, d.example("looks-open"))
	}
	d.run(0, "check a.json b.json gone.json --write-baseline known.json")
	must(t, os.Remove(d.path("gone.json")))
	d.run(0, "check a.json --write-baseline known.json")
	d.run(0, "check a.json b.json --baseline known.json").never("no longer needed")
}

func TestAReadOnlyFileIsLeftAloneByAnyUser(t *testing.T) {
	d := newDesk(t)
	d.write("locked.json", d.example("looks-open"))
	must(t, os.Chmod(d.path("locked.json"), 0o444))
	d.keeps("locked.json")
	d.run(2, "fix locked.json --in-place").says("permission denied")
}

func TestVerifyFailsIfAnAddressOrTheAuthenticationHasChanged(t *testing.T) {
	d := newDesk(t)
	for _, example := range []string{"tide", "tide-dual"} {
		signed := d.run(0, "sign example:"+example+" --key private.pem --kid k").stdout
		d.write("signed.json", signed)
		d.run(0, "verify signed.json --keys public.pem")
		card := fixture.Parse(t, signed)
		for _, changed := range []*model.Value{
			card.Doc.With("url", model.NewString("https://other.example/a2a")),
			card.Doc.With("URL", model.NewString("https://other.example/a2a")),
			card.Doc.Without("security"),
		} {
			d.write("changed.json", changed.JSON())
			d.run(1, "verify changed.json --keys public.pem").says("not verified: no valid signature protects")
		}
	}
	d.write("js.json", d.run(0, "sign example:tide-dual --key private.pem --kid k --form pruned").stdout)
	d.run(0, "verify js.json --keys public.pem") // Its 0.3 half says the same as the half that is signed.
}

func TestSecretsInACardsAddressAreMaskedAndReported(t *testing.T) {
	d := newDesk(t)
	for _, end := range []string{"/a2a?secret_key=hush1234", "/a2a?pwd=hush1234", "/sk-hush1234abcdEFGH/a2a"} {
		d.write("leaky.json", d.example("tide", "/a2a", end))
		for _, format := range []string{"text", "json", "sarif", "markdown"} {
			d.run(0, "check leaky.json -o "+format).says("a URL holds credentials").never("hush1234")
		}
		d.run(0, "show leaky.json").never("hush1234")
	}
}

func TestAnEchoOfAPieceOfATokenIsMasked(t *testing.T) {
	d := newDesk(t)
	const header = "Bearer q7Lw2xRt9bVn4KsY8dHc3mZpF6jA"
	encoded := base64.StdEncoding.EncodeToString([]byte(header))
	agent := d.serve(always(d.example("tide")), func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "bad token "+header[7:27]+", seen as "+encoded, http.StatusUnauthorized)
	})
	d.run(1, "probe --verbose "+agent, "--auth", header).says("bad token REDACTED").never(header[7:20], encoded[12:28])
}

func TestNothingBecomesACommandInACILog(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such file names")
	}
	d := newDesk(t)
	d.write("::error::x.json", d.example("tide", `"JSONRPC"`, `"##[error]made up"`, `"Tide Agent"`, "7"))
	for _, line := range []string{"check", "check -o json", "check -o markdown", "check -o sarif", "show"} {
		d.try(line+" ::error::x.json").says("x.json").never(`(?m)^\s*::`, `##\[`)
	}
}

func TestNoCommandSucceedsOnWhatIsNoCard(t *testing.T) {
	d := newDesk(t)
	d.write("e.json", `{"error": "unauthorized"}`)
	for _, line := range []string{"show e.json", "fix e.json", "diff e.json e.json", "convert e.json --to 1.0"} {
		d.run(2, line).says("an error message, not an Agent Card")
	}
	d.run(1, "check e.json")
}

func TestLosingTheAuthenticationFailsADiff(t *testing.T) {
	d := newDesk(t)
	d.write("open.json", fixture.Parse(t, d.example("tide")).Doc.Without("security", "securitySchemes").JSON())
	d.run(1, "diff example:tide open.json").says("no longer requires")
}

func TestAProbeThatConfirmsNothingCannotTell(t *testing.T) {
	d := newDesk(t)
	for status, hint := range map[int]string{http.StatusTooManyRequests: "probe again later", http.StatusUnauthorized: "pass credentials"} {
		agent := d.serve(always(d.example("tide")), func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
		d.run(2, "probe "+agent).says("hint: " + hint)
		d.run(1, "probe --for 0.3 "+agent)
	}
}

func TestAProbeFailsIfMostClientsOfAGenerationDo(t *testing.T) {
	newDesk(t).run(1, "probe example:live-hidden")
}

func TestAClientThatWasNotTriedIsNotConfirmed(t *testing.T) {
	newDesk(t).run(1, "probe example:live --for rust").says(`rust-\S+ must get through`)
}

func TestACardThatNoClientCanCallHasAWarning(t *testing.T) {
	newDesk(t).run(1, "check custom-binding-only.json --fail-on warning").says("warning: .*custom binding")
}

func TestAProbePrintsTheNotesThatWouldStopACaller(t *testing.T) {
	d := newDesk(t)
	card := d.example("tide", `"streaming": true`, `"extensions": [{"uri": "urn:x", "required": true}]`)
	d.run(0, "probe "+d.serve(always(card), taskNotFound)).
		says("does not activate the extension", `only from a page of "https://old.example"`).
		never("Cache-Control")
}

func TestEveryCommandSeesACardThatVariesWithoutSayingSo(t *testing.T) {
	d := newDesk(t)
	cards := map[string]string{"": d.example("tide"), "1.0": d.example("tide-1.0")}
	agent := d.serve(func(r *http.Request) string { return cards[r.Header.Get("A2A-Version")] }, taskNotFound)
	d.agreeOn(agent)
	d.run(0, "show -o json "+agent).says(`"0.3": "works"`)
}

func TestTheSummaryCountsAsFixAndTheHeaderDo(t *testing.T) {
	d := newDesk(t)
	d.agreeOn("fix-in-string.json")
	d.run(0, "check example:tide --summary -o json").says(`"python-1.1.0": 0`) // It only falls back to 0.3.
}

func TestANameAndAnAddressAreNoCard(t *testing.T) {
	newDesk(t).run(1, "check name-and-url.json -o json").says("not an Agent Card").never(`"ok"`, "degraded", `"layout": "0.3"`)
}

func TestYAMLMayStartWithAQuotedKey(t *testing.T) {
	newDesk(t).run(0, "show quoted-first-key.yaml").says("kettle")
}

func TestGRPCTargetNamesAreUnderstood(t *testing.T) {
	d := newDesk(t)
	d.keeps("grpc-dns-authority.json")
	d.run(0, "fix --unsafe --in-place grpc-dns-authority.json")
	d.run(0, "check grpc-xds.json").says("0 errors, 0 warnings")
}

func TestTheLossOfANewerVersionIsNamed(t *testing.T) {
	d := newDesk(t)
	d.run(1, "convert only-1.1.json --to 0.3 --speaks 0.3 --strict").says(`lost.*declared 1\.1`)
	d.run(0, "convert with-1.1.json --server js --write cards").says(`lost.*declared 1\.1`)
}

func TestFaultyExtensionsHaveWarnings(t *testing.T) {
	newDesk(t).run(0, "check extension-twice.json").says("warning: .*is not a URI", "warning: .*is listed twice")
}
