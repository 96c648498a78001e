package signature

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-jose/go-jose/v4"

	"github.com/a2a-cardscope/cardscope/model"
)

// Options say how to sign.
type Options struct {
	Key  Key    // with its private half, and the ID that the header will name
	JKU  string // where the public key is published; optional
	Form Form   // "" for the fewest that satisfy the specification and the SDKs
}

// Signed is a card with new signatures.
type Signed struct {
	Doc     *model.Value
	Added   []*Payload
	Kept    int      // earlier signatures
	Removed []string // the others, each with the reason
}

// Sign adds signatures. It keeps the earlier ones that could still be valid.
func (s *Set) Sign(options Options) (*Signed, error) {
	signer, err := signerFor(options)
	if err != nil {
		return nil, err
	}
	signed := &Signed{Added: s.Needed()}
	if options.Form != "" {
		if signed.Added = []*Payload{s.Get(options.Form)}; signed.Added[0] == nil {
			return nil, fmt.Errorf("the form %q does not apply to this card", options.Form)
		}
	}
	list := s.card.Doc.Get("signatures")
	if !list.Empty() && list.Kind != model.Array {
		return nil, &model.Error{Message: "signatures is not a list, and signing would overwrite it", Hint: "remove or rename it", Blame: model.BlameCard}
	}
	items := s.keep(options.Key, signed)
	for _, payload := range signed.Added {
		jws, err := signer.Sign(payload.Bytes)
		if err != nil {
			return nil, err
		}
		detached, err := jws.DetachedCompactSerialize()
		if err != nil {
			return nil, err
		}
		protected, signature, _ := strings.Cut(detached, "..")
		items = append(items, model.NewObject(
			model.Member{Key: "protected", Value: model.NewString(protected)},
			model.Member{Key: "signature", Value: model.NewString(signature)},
		))
	}
	signed.Doc = s.card.Doc.With("signatures", model.NewArray(items...))
	return signed, nil
}

func signerFor(options Options) (jose.Signer, error) {
	key := options.Key
	switch {
	case key.private == nil:
		return nil, errors.New("the " + key.String() + " is public, and signing needs the private one")
	case len(key.algorithms()) == 0:
		return nil, errors.New("the " + key.String() + " is not fit for signing: use P-256, P-384, Ed25519, or RSA of at least 2048 bits")
	case key.ID == "":
		return nil, errors.New("a signature must name its key: pass --kid")
	}
	header := new(jose.SignerOptions).WithType("JOSE").WithHeader("kid", key.ID)
	if options.JKU != "" {
		header = header.WithHeader("jku", options.JKU)
	}
	return jose.NewSigner(jose.SigningKey{Algorithm: key.algorithms()[0], Key: key.private}, header)
}

// keep returns the earlier signatures that stay, and accounts for the rest.
func (s *Set) keep(key Key, signed *Signed) (kept []*model.Value) {
	for _, earlier := range Of(s.card) {
		why := ""
		switch {
		case earlier.malformed:
			why = earlier.Refusal
		case earlier.KeyID != key.ID:
		default:
			if payload := s.signed(earlier, key); payload == nil {
				why = "it has this key's id and no longer verifies"
			} else if slices.ContainsFunc(signed.Added, func(p *Payload) bool { return string(p.Bytes) == string(payload.Bytes) }) {
				why = "a new one by the same key replaces it"
			}
		}
		if why != "" {
			signed.Removed = append(signed.Removed, earlier.Value.Path()+": "+why)
		} else {
			kept = append(kept, earlier.Value)
		}
	}
	signed.Kept = len(kept)
	return kept
}
