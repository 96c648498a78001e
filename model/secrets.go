package model

import (
	"bytes"
	"net/url"

	"github.com/a2a-cardscope/cardscope/model/internal/secret"
)

// Hidden stands for a credential in any output.
const Hidden = secret.Hidden

// Secrets is a choice of what to hide from output. Its methods are the only masker, and are safe for concurrent use.
// They also find a secret that is escaped as in JSON, HTML or a URL, or that phrase.Shorten has cut.
type Secrets uint8

const (
	// AllSecrets are the user's credentials, and whatever else looks like a secret, such as the password of a URL.
	AllSecrets Secrets = iota
	// UserCredentials are only those given to [AddCredential] and [AddURLCredentials].
	UserCredentials
)

// AddCredential makes a value one of the [UserCredentials] for as long as the process runs. The value is a bare secret,
// or that of a header, as in "Bearer TOKEN". Package load adds every credential that it is asked to send.
// It is safe for concurrent use.
func AddCredential(value string) { secret.Register(value) }

// AddURLCredentials is [AddCredential] for the password and the secret parameters of an address, if it has any.
func AddURLCredentials(address string) { secret.RegisterAddress(address) }

// Mask returns the text with [Hidden] in place of each secret.
func (s Secrets) Mask(text string) string {
	return secret.Replace(text, secret.Find(text, s == AllSecrets))
}

// Blank returns the data with "*" in place of each byte of a secret, so that every offset stays true.
// The data itself is never changed, and is returned if it holds no secret.
func (s Secrets) Blank(data []byte) []byte {
	spans := secret.Find(string(data), s == AllSecrets)
	if len(spans) == 0 {
		return data
	}
	data = bytes.Clone(data)
	for _, span := range spans {
		for i := span.Start; i < span.End; i++ {
			data[i] = '*'
		}
	}
	return data
}

// RedactedURL returns a URL without its user, password or fragment, and with [AllSecrets] masked.
func RedactedURL(u *url.URL) string {
	shown := *u
	shown.User = nil
	shown.Fragment = "" // a login page hands tokens back in the fragment
	return AllSecrets.Mask(shown.String())
}

// IsAuthScheme reports whether a word, such as "Bearer", names a way to authenticate and so is no credential itself.
func IsAuthScheme(word string) bool { return secret.IsScheme(word) }
