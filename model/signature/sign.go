package signature

import (
	"bytes"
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
		payload := s.Get(options.Form)
		if payload == nil {
			return nil, fmt.Errorf("the form %q does not apply to this card", options.Form)
		}
		signed.Added = []*Payload{payload}
	}
	list := s.card.Doc.Get("signatures")
	if !list.Empty() && list.Kind != model.Array {
		return nil, &model.Error{
			Message: "signatures is not a list, and signing would overwrite it",
			Hint:    "remove or rename it",
			Blame:   model.BlameCard,
		}
	}
	if len(list.Items()) > MaxSignatures {
		return nil, tooMany("has")
	}
	earlier := s.newChecker()
	items := earlier.keep(options.Key, signed)
	if err := earlier.err(); err != nil {
		return nil, err
	}
	if len(items)+len(signed.Added) > MaxSignatures {
		return nil, tooMany("would have")
	}
	fresh := s.newChecker()
	for _, payload := range signed.Added {
		entry, err := entryFor(signer, payload)
		// Each new signature is verified, because a JWK can hold halves that do not belong together.
		if err != nil || !fresh.verifies(parse(entry), payload, options.Key) {
			const damaged = "the %s is damaged: it makes no signature that its own public half accepts"
			return nil, fmt.Errorf(damaged, options.Key)
		}
		items = append(items, entry)
	}
	signed.Doc = s.card.Doc.With("signatures", model.NewArray(items...))
	return signed, nil
}

// entryFor signs a payload, and returns the signature as an entry of the card's list.
func entryFor(signer jose.Signer, payload *Payload) (*model.Value, error) {
	jws, err := signer.Sign(payload.Bytes)
	if err != nil {
		return nil, err
	}
	detached, err := jws.DetachedCompactSerialize()
	protected, signature, _ := strings.Cut(detached, "..")
	return model.NewObject(
		model.Member{Key: "protected", Value: model.NewString(protected)},
		model.Member{Key: "signature", Value: model.NewString(signature)},
	), err
}

// signerFor returns a signer that writes the headers that every SDK accepts, or says why the key cannot sign.
func signerFor(options Options) (jose.Signer, error) {
	key := options.Key
	switch {
	case key.private == nil:
		return nil, errors.New("the " + key.String() + " is public, and signing needs the private one")
	case key.purpose.notForSigning != "":
		return nil, errors.New("the " + key.String() + " is not fit for signing: it " + key.purpose.notForSigning)
	case key.barred() != "":
		return nil, errors.New("the signature would not be valid: " + key.barred())
	case len(key.algorithms()) == 0 && key.algorithm != "":
		return nil, errors.New("the " + key.String() + ` is not fit for signing: its "alg" marks it for something else`)
	case len(key.algorithms()) == 0:
		return nil, errors.New("the " + key.String() + " is not fit for signing: " +
			"use P-256, P-384, Ed25519, or RSA of at least 2048 bits and at most 16384")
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
func (c *checker) keep(key Key, signed *Signed) (kept []*model.Value) {
	for _, earlier := range Of(c.card) {
		if why := c.superseded(earlier, key, signed.Added); why != "" {
			signed.Removed = append(signed.Removed, earlier.Value.Path()+": "+why)
		} else {
			kept = append(kept, earlier.Value)
		}
	}
	signed.Kept = len(kept)
	return kept
}

// superseded says why an earlier signature goes, or "" if it could still be of use.
func (c *checker) superseded(earlier Signature, key Key, added []*Payload) string {
	if earlier.malformed {
		return earlier.Refusal
	}
	// The algorithm counts too, because keys of different types may share an id.
	if earlier.KeyID != key.ID || key.misfit(jose.SignatureAlgorithm(earlier.Algorithm)) != "" {
		return ""
	}
	payload := c.signed(earlier, key)
	switch {
	case payload == nil:
		return "it has this key's id and no longer verifies"
	case slices.ContainsFunc(added, func(p *Payload) bool { return bytes.Equal(p.Bytes, payload.Bytes) }):
		return "a new one by the same key replaces it"
	}
	return ""
}
