package load

import (
	"net/netip"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
)

// These sources are read from [Options.Stdin].
const (
	Stdin  = "-"
	Pasted = "(pasted)" // text that was pasted into the explorer
)

// IsStream reports whether a source, or the card in it that a pointer names, can be read only once.
func IsStream(source string) bool {
	address, _, _ := strings.Cut(source, "#")
	return address == Stdin || address == Pasted
}

// fileExtensions end a file's name far more often than a host's.
var fileExtensions = []string{
	".json", ".jsonc", ".json5", ".binpb", ".pb", ".bin", ".proto", ".hex", ".b64", ".base64",
	".txt", ".md", ".yaml", ".yml", ".html", ".bak", ".out", ".dat", ".card", ".pem", ".jwk", ".jwks", ".key",
}

// remote returns the URL that a source stands for, or nil if it is not on the network.
func remote(source string) (*url.URL, error) {
	if IsStream(source) || strings.HasPrefix(source, examplePrefix) {
		return nil, nil
	}
	if _, err := os.Stat(source); err == nil {
		return nil, nil
	}
	if !strings.Contains(source, "://") {
		return bareHost(source), nil
	}
	u, err := url.Parse(source)
	switch {
	case err != nil || u.Hostname() == "" && u.Scheme != "file":
		return nil, &model.Error{
			Message: "the source is not a valid URL",
			Hint:    "write it as https://agent.example.com",
		}
	case !slices.Contains([]string{"http", "https", "grpc", "grpcs"}, u.Scheme):
		return nil, &model.Error{
			Message: "cannot load a " + u.Scheme + ":// URL",
			Hint:    "use a plain path, http, https, grpc or grpcs",
		}
	}
	u.Fragment = ""
	return u, nil
}

// bareHost returns the URL for a source without a scheme, such as agent.example.com. It returns nil if the source looks
// more like the path of a file that is missing.
func bareHost(source string) *url.URL {
	u, err := url.Parse("https://" + source)
	if err != nil || u.Hostname() == "" {
		return nil
	}
	if _, err := os.Stat(u.Host); err == nil { // a folder such as cards.d/
		return nil
	}
	host := strings.ToLower(u.Hostname())
	address, notAddress := netip.ParseAddr(host)
	// No top-level domain starts with a digit, so v1.0/card.json is a path.
	isDomain, _ := regexp.MatchString(`^([\pL\d_-]+\.)+\pL[\pL\d-]*\.?$`, host)
	_, hasPassword := u.User.Password() // taken for a file, it would be shown
	looksLikeHost := notAddress == nil || isDomain || hasPassword || u.Port() != ""
	switch {
	case model.LoopbackHost(host) || address.IsUnspecified():
		u.Scheme = "http"
	case slices.Contains(fileExtensions, path.Ext(host)), !looksLikeHost:
		return nil
	}
	u.Fragment = ""
	return u
}

// IsSource reports whether a text names a source, rather than being a card or a message itself.
func IsSource(text string) bool {
	at, _ := locate(text) // A URL that is not valid is a source all the same.
	isOneWord := !strings.ContainsAny(text, " \t\r\n{'\"")
	isURL, _ := regexp.MatchString(`^\w+://`, text)
	isNamed := isURL || at.url != nil || strings.HasPrefix(text, examplePrefix) || strings.HasPrefix(text, "~/") ||
		slices.Contains(fileExtensions, path.Ext(at.address))
	return exists(at.address) || isOneWord && isNamed
}

// Host returns the host and port that a source's credentials would go to, or "" for a local source.
// It starts a practice deployment, which has no port before that.
func Host(source string) string {
	// Both errors are left for loading the source to report.
	at, _ := locate(source)
	at, _ = at.started()
	if at.url == nil {
		return ""
	}
	return web.Address(at.url)
}

// File returns the path in a source, without any pointer, or "" if the source is no file.
func File(source string) string {
	at, err := locate(source)
	if err != nil || at.url != nil || IsStream(at.address) || strings.HasPrefix(at.address, examplePrefix) {
		return ""
	}
	return at.address
}

// Name returns a source as it may be shown: without any credentials in it.
func Name(source string) string {
	at, err := locate(source)
	if err != nil {
		return "the URL"
	}
	return at.name() + fragment(at.pointer)
}

func nameOf(source string, u *url.URL) string {
	switch {
	case u != nil:
		return model.RedactedURL(u)
	case source == Stdin:
		return "stdin"
	}
	return source
}
