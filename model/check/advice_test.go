package check_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestAdviceHolds(t *testing.T) {
	for _, row := range faults {
		t.Run(row.name, func(t *testing.T) { checkAdvice(t, row.sample.input(t)) })
	}
	eachCard(t, fixture.Own(t), checkAdvice)
}

func checkAdvice(t *testing.T, in check.Input) {
	report := check.Card(in)
	for _, f := range report.Findings {
		if f.Message == "" || f.Fix == "" {
			t.Errorf("%s lacks a message or a fix: %+v", f.Rule, f)
		}
		if f.Step != "" && !stepMends(t, in, f) {
			t.Errorf("no conversion mends %s at %s in the step %s", f.Rule, f.Path, f.Step)
		}
		if f.JSON != "" && !jsonMends(t, in, report, f) {
			t.Errorf("%s does not mend %s at %s", f.JSON, f.Rule, f.Path)
		}
	}
}

func recheck(t *testing.T, in check.Input, doc *model.Value) *check.Report {
	in.Card = fixture.Parse(t, doc.JSON())
	if in.Trail != nil {
		trail, found := *in.Trail, *in.Trail.Found
		found.Card, trail.Found, in.Trail = in.Card, &found, &trail
	}
	return check.Card(in)
}

func stepMends(t *testing.T, in check.Input, f check.Finding) bool {
	return slices.ContainsFunc(convert.Targets(in.Card.Layout), func(target model.Layout) bool {
		plan, err := convert.Card(in.Card, convert.Options{Target: target})
		return err == nil &&
			slices.ContainsFunc(plan.Edits, func(e convert.Edit) bool { return e.Step.Name == f.Step }) &&
			!slices.ContainsFunc(recheck(t, in, plan.Doc).Findings, func(g check.Finding) bool { return g.Rule == f.Rule && g.Message == f.Message })
	})
}

// jsonMends pastes the corrected members into each object around the finding. In one
// of them the finding must go, and no rule may find an error that found none before.
func jsonMends(t *testing.T, in check.Input, before *check.Report, f check.Finding) bool {
	correction := fixture.Parse(t, "{"+f.JSON+"}").Doc
	for object := in.Card.Doc.Nearest(f.Path); object != nil; object = object.Origin.Parent {
		if object.Kind != model.Object {
			continue
		}
		mended := object
		for _, m := range correction.Members {
			mended = mended.With(m.Key, m.Value)
		}
		if !slices.ContainsFunc(recheck(t, in, replace(object, mended)).Findings, func(g check.Finding) bool {
			isNew := !slices.ContainsFunc(before.Findings, func(old check.Finding) bool { return old.Rule == g.Rule })
			return g.Rule == f.Rule && g.Path == f.Path ||
				isNew && g.Severity == check.Error && model.Under(g.Path, f.Path)
		}) {
			return true
		}
	}
	return false
}

// replace returns the whole document with one value exchanged.
func replace(old, with *model.Value) *model.Value {
	parent := old.Origin.Parent
	if parent == nil {
		return with
	}
	members := slices.Clone(parent.Members)
	members[old.Origin.Index].Value = with
	return replace(parent, parent.WithMembers(members))
}

func TestEveryStepThatARuleNamesIsOffered(t *testing.T) {
	offered := map[[2]string]bool{}
	for _, row := range faults {
		for _, f := range check.Card(row.sample.input(t)).Findings {
			offered[[2]string{f.Rule, f.Step}] = true
		}
	}
	for _, rule := range check.Rules() {
		if rule.Step != "" && !offered[[2]string{rule.Name, rule.Step}] {
			t.Errorf("no finding of %s offers %s", rule.Name, rule.Step)
		}
	}
}

func TestNoCredentialIsRepeated(t *testing.T) {
	const secret = "hunter2"
	addresses := []string{
		"https://u:%s@tide.example/",
		"http://%s@tide.example/message/send",
		"http://0.0.0.0/?token=%s",
		"ftp://u:%s@tide.example",
		"u:%s@tide.example/a2a",
		"/a2a?api_key=%s",
		"https://u:a/%s@tide.example",
		"https://u:%s x@tide.example",
		"http://tide.example/#access_token=%s",
		"https://{host}/?sig=%s",
		"http://localhost/?api%%5Fkey=%s",
		"https://u:%s" + strings.Repeat("x", 500) + "@tide.example/tasks/get",
	}
	for _, format := range addresses {
		address := fmt.Sprintf(format, secret)
		samples := []sample{
			at03(address),
			at10(address).fetched(origin),
			grpcAt(address),
			v10(listing(entry(address, "custom", "1.0"))),
		}
		if strings.Contains(address, "://") && !strings.Contains(address, " ") {
			samples = append(
				samples,
				v10(oauth03(`"clientCredentials":{"scopes":{},"tokenUrl":"`+address+`"}`), need10),
			)
		}
		for _, s := range samples {
			in := s.input(t)
			shown := fmt.Sprintf("%+v", check.Card(in))
			for _, i := range check.Interfaces(in.Card) {
				shown += i.Shown + i.Skip
			}
			if strings.Contains(shown, secret) {
				t.Errorf("%s leaks in %s", phrase.Shorten(address, 60), shown)
			}
		}
	}
}

func TestLegacyCredentialsAreReportedAndNotShown(t *testing.T) {
	report := check.Card(v03(scheme(bearer03), need03, `"authentication":{"credentials":"hunter2"}`).input(t))
	want := []string{"warning exposed-credentials /authentication/credentials"}
	if got := brief(report, check.Warning); !slices.Equal(got, want) ||
		strings.Contains(fmt.Sprint(report), "hunter2") {
		t.Errorf("got %+v", report)
	}
}

// Reports group findings by their message, and screens mark each place.
func TestOneMistakeInManyPlacesIsWordedAlike(t *testing.T) {
	findings := check.Card(dual(`"skills":[1,2]`).input(t)).Findings
	if len(findings) != 2 || findings[0].Message != findings[1].Message || findings[1].Path != "/skills/1" {
		t.Errorf("got %+v", findings)
	}
}

func TestWhatIsNoCardIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		`{"name":`: "JSON", `<!DOCTYPE html><html></html>`: "HTML", ``: "empty", `[{"name":"a"}]`: "list",
		`{"mcpServers":{}}`: "MCP", `{"card":{` + common + `}}`: "not an Agent Card",
	} {
		var report *check.Report
		card, err := decode.Card([]byte(content), "")
		if failure, failed := errors.AsType[*model.Error](err); failed {
			report = check.Unreadable(failure)
		} else {
			report = check.Card(inputFor(card))
		}
		if got := brief(report, check.Note); !slices.Equal(got, []string{"error not-a-card"}) || !strings.Contains(report.Findings[0].Message, want) ||
			verdicts(report) != "fails fails" {
			t.Errorf("%q: got %+v, want it to say %q", content, report, want)
		}
	}
}

func TestBytesThatEveryDefinitionRejectsFail(t *testing.T) {
	card, err := decode.Card([]byte(wire[:len(wire)-1]), decode.Binary)
	if err != nil {
		t.Fatal(err)
	}
	if report := check.Card(inputFor(card)); !slices.Equal(brief(report, check.Note), []string{"error damaged-bytes"}) ||
		verdicts(report) != "fails fails" {
		t.Errorf("got %+v", report)
	}
}
