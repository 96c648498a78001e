package practice

import (
	"bytes"
	_ "embed"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
)

// The first file is a whole card, and the others hold members to put into it. "{base}" stands for the agent's address.
var (
	//go:embed cards/dual.json
	dualMembers []byte
	//go:embed cards/login.json
	loginMembers []byte
	//go:embed cards/optional-login.json
	optionalLoginMembers []byte
	//go:embed cards/extended.json
	extendedMembers []byte
)

// A card is the agent's card, for one base address.
type card struct {
	base string
	doc  *model.Value
}

func dualCard(base string) card { return card{base: base, doc: model.NewObject()}.with(dualMembers) }

// withLogin requires a token, and announces an extended card.
func (c card) withLogin() card { return c.with(loginMembers) }

// withOptionalLogin lets anyone call, and keeps the token for the extended card.
func (c card) withOptionalLogin() card { return c.withLogin().with(optionalLoginMembers) }

func (c card) announcesExtended() bool {
	return c.doc.Get("capabilities").Get("extendedAgentCard").True()
}

func (c card) extended() card { return c.with(extendedMembers) }

// beforeUpgrade returns the card that the agent had while it spoke only 0.3.
func (c card) beforeUpgrade() card {
	c.doc = c.doc.Without("supportedInterfaces").With("version", model.NewString("1.4.0"))
	return c
}

// with returns the card with the members of a JSON object, in place of any that have their keys.
func (c card) with(members []byte) card {
	members = bytes.ReplaceAll(members, []byte("{base}"), []byte(c.base))
	added, err := decode.Card(members, decode.JSON)
	if err != nil {
		panic(err) // the files are part of the program
	}
	for _, member := range added.Doc.Entries() {
		c.doc = c.doc.With(member.Key, member.Value)
	}
	return c
}

func (c card) json() jsontext.Value {
	text := jsontext.Value(c.doc.JSON())
	_ = text.Indent(jsontext.WithIndent("  ")) // it has just been printed, so it is valid
	return text
}
