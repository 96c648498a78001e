package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/signatures"
)

type verifyFlags struct {
	keys     []string
	trustJKU bool
	payload  string
}

func formNames() (names []string) {
	for _, form := range signature.Forms() {
		names = append(names, string(form))
	}
	return names
}

// verify returns the command that checks a card's signatures.
func (s *session) verify() *cobra.Command {
	var f verifyFlags
	command := &cobra.Command{
		Use:   "verify SOURCE --keys FILE",
		Short: "Check a card's signatures, and say which SDKs accept them",
		Long: `Check a card's signatures, and say which SDKs accept them.

A signature covers bytes, and the SDKs turn a card into bytes in different ways,
called canonical forms. The command tries every form, and says where they differ.

The exit code is 0 only if a signature verifies, and the addresses and the
authentication that any client reads cannot have changed since.`,
		Example: "  cardscope verify card.json --keys public.pem\n  cardscope verify example:signed --payload spec",
		Args:    s.orPipedCard(arguments(1, 1, "one source")),
		RunE: func(command *cobra.Command, sources []string) error {
			return s.runVerify(command, orStdin(sources)[0], f)
		},
	}
	command.Flags().StringArrayVar(&f.keys, "keys", nil,
		"a `file` or URL with the keys to trust, as JWKS, JWK or PEM; may be repeated")
	command.Flags().BoolVar(&f.trustJKU, "trust-jku", false,
		"fetch the keys that the card itself names; a match does not prove who signed")
	addChoice(command, &f.payload, "payload", "",
		"print the bytes that this form signs, and verify nothing", formNames()...)
	s.addOutput(command, "json")
	s.addSource(command)
	return command
}

// canonical loads a card with its canonical forms.
func (s *session) canonical(command *cobra.Command, source string) (*analysis.Analysis, *signature.Set, error) {
	card, err := s.analyse(command.Context(), source)
	if err != nil {
		return nil, nil, err
	}
	s.mention(card.Result)
	set, err := signature.Payloads(card.Card)
	return card, set, about(card.Name, err)
}

func (s *session) runVerify(command *cobra.Command, source string, f verifyFlags) error {
	if f.keys == nil && !f.trustJKU && f.payload == "" {
		return usage(command, "say whose keys to trust: --keys FILE, or --trust-jku for the card's own")
	}
	keys, err := s.loadKeys(command.Context(), f.keys)
	if err != nil {
		return err
	}
	card, set, err := s.canonical(command, source)
	if err != nil {
		return err
	}
	if f.payload != "" {
		if payload := set.Get(signature.Form(f.payload)); payload != nil {
			return s.deliver(command.Context(), "", card.Result, payload.Bytes, false)
		}
		return usage(command, "the form "+f.payload+" does not apply to this card")
	}
	if f.trustJKU {
		own, faults := card.OwnKeys(command.Context())
		for _, fault := range faults {
			s.warn(text.Error(fault)[0].String())
		}
		keys = append(keys, own...)
	}
	results, err := set.Verify(keys)
	if err != nil {
		return about(card.Name, err)
	}
	if s.output == "json" {
		s.out().VerifyJSON(set, results)
		for _, warning := range signatures.Warnings(set, results) {
			s.warn(warning)
		}
	} else {
		s.out().Lines(signatures.Text(set, results)...)
	}
	isValid := func(r signature.Result) bool { return r.Status == signature.Valid }
	s.blame(!slices.ContainsFunc(results, isValid) || set.Unprotected(results) != nil)
	return nil
}

// loadKeys returns the keys in all of these files and URLs.
func (s *session) loadKeys(ctx context.Context, sources []string) (keys []signature.Key, err error) {
	for _, source := range sources {
		more, err := load.Keys(ctx, source, s.network)
		if err != nil {
			return nil, err
		}
		keys = append(keys, more...)
	}
	return keys, nil
}
