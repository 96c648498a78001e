package probe_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestALocalSourceIsNeitherSurveyedNorProbed(t *testing.T) {
	local, err := load.Card(t.Context(), "example:tide", load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	survey := local.Survey(t.Context())
	if _, ok := errors.AsType[*model.Error](survey.Err); !ok {
		t.Errorf("Survey gives the error %v", survey.Err)
	}
	if declared := probe.Declared(survey.Trail); len(declared) > 0 {
		t.Errorf("Declared gives %v", declared)
	}
	if _, err := probe.Interfaces(local); err == nil {
		t.Error("Interfaces gives no error")
	}

	agent := fixture.Serve(t, nil)
	answers := 0
	for update := range probe.Ask(t.Context(), local, []model.Interface{{URL: agent.URL, Binding: "JSONRPC"}}) {
		answers++
		if update.Answer.Speaks != model.Unsure || !strings.Contains(update.Answer.Why, "from the network") {
			t.Errorf("Ask gives %+v", update.Answer)
		}
	}
	if answers != 2 || agent.Requests() != "" {
		t.Errorf("Ask gave %d answers, and sent %q", answers, agent.Requests())
	}
}

func TestAFetchedSourceHasInterfacesAndASurvey(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide")})
	fetched, err := load.Card(t.Context(), agent.URL, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if interfaces, err := probe.Interfaces(fetched); err != nil || len(interfaces) == 0 {
		t.Errorf("Interfaces gives %v and the error %v", interfaces, err)
	}
	if err := fetched.Survey(t.Context()).Err; err != nil {
		t.Errorf("Survey gives the error %v", err)
	}
}
