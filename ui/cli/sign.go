package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/signatures"
)

type signFlags struct{ key, id, jku, form, file string }

// sign returns the command that adds signatures to a card.
func (s *session) sign() *cobra.Command {
	var f signFlags
	command := &cobra.Command{
		Use:   "sign SOURCE --key FILE --kid ID",
		Short: "Sign a card so that the specification and the SDKs all accept it",
		Long: `Sign a card so that the specification and the Go, JS and Python SDKs all accept it.

They do not all turn a card into the same bytes before they check a signature, so
the command adds one signature for each different result.
If an SDK would reject the card under any signature, a warning says why.
The key is PEM or JWK: P-256 (ES256), P-384 (ES384), RSA (RS256) or Ed25519 (EdDSA).`,
		Example: "  cardscope sign card.json --key private.pem --kid 2026-12 --write card.json",
		Args:    s.orPipedCard(arguments(1, 1, "one source")),
		RunE: func(command *cobra.Command, sources []string) error {
			return s.runSign(command, orStdin(sources)[0], f)
		},
	}
	command.Flags().StringVar(&f.key, "key", "", "the private key, as a PEM or JWK `file`")
	command.Flags().StringVar(&f.id, "kid", "",
		"the `id` under which verifiers find the public key (default: the JWK's own)")
	command.Flags().StringVar(&f.jku, "jku", "", "the `URL` at which the public key is published")
	addChoice(command, &f.form, "form", "", "sign only the bytes of this canonical form", formNames()...)
	s.addWrite(command, &f.file)
	s.addSource(command)
	return command
}

// signingKey reads the key file, and picks the key to sign with.
func (s *session) signingKey(command *cobra.Command, f signFlags) (key signature.Key, err error) {
	isKeyItself := strings.Contains(f.key, "PRIVATE KEY") || strings.HasPrefix(f.key, "{")
	isURL := strings.Contains(f.key, "/") && load.Host(f.key) != ""
	switch {
	case f.key == "":
		return key, usage(command, "say which key to sign with: --key FILE")
	case isKeyItself || isURL:
		return key, usage(command, "--key takes the path of a file that exists, not a URL or the key itself")
	case save.SameFile(f.key, f.file):
		return key, usage(command, "--write names the key, and would destroy it")
	}
	keys, err := load.Keys(command.Context(), f.key, load.Network{})
	if err != nil {
		return key, err
	}
	// If the file has only public keys, one is chosen all the same, and signing then says what is wrong with it.
	private := slices.DeleteFunc(slices.Clone(keys), func(k signature.Key) bool { return !k.IsPrivate() })
	if len(private) > 0 {
		keys = private
	}
	i := slices.IndexFunc(keys, func(k signature.Key) bool { return len(keys) == 1 || f.id != "" && k.ID == f.id })
	if i < 0 {
		message := fmt.Sprintf("it holds %d keys, and --kid names none of them", len(keys))
		return key, &model.Error{Source: f.key, Message: message}
	}
	key = keys[i]
	key.ID = cmp.Or(f.id, key.ID)
	return key, nil
}

func (s *session) runSign(command *cobra.Command, source string, f signFlags) error {
	key, err := s.signingKey(command, f)
	if err != nil {
		return err
	}
	card, set, err := s.canonical(command, source)
	if err != nil {
		return err
	}
	if card.Card.Wire != nil || save.ForProtobuf(f.file) {
		return &model.Error{
			Source:  card.Name,
			Message: "sign reads and writes JSON, since that is what a signature is over",
			Hint:    "use cardscope convert to turn protobuf into JSON",
		}
	}
	signed, err := set.Sign(signature.Options{Key: key, JKU: f.jku, Form: signature.Form(f.form)})
	if err != nil {
		return err
	}
	data := decode.Print(card.Card, signed.Doc)
	if err := s.deliver(command.Context(), f.file, card.Result, data, false); err != nil {
		return err
	}
	s.tell(signatures.Account(set, signed)...)
	return nil
}
