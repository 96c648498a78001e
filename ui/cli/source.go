package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

// pair returns the two definitions that --left and --right choose.
func (f *flags) pair() (pair schema.Pair, err error) {
	pair = schema.DefaultPair()
	for side, name := range []string{f.left, f.right} {
		if name == "" {
			continue
		}
		pair[side], err = definitionNamed(name)
		if err != nil {
			return pair, err
		}
	}
	return pair, nil
}

// definitionNamed returns a built-in definition or, if none has this name, the one in a descriptor set file.
func definitionNamed(name string) (*schema.Definition, error) {
	if definition := schema.Lookup(name); definition != nil {
		return definition, nil
	}
	if _, err := os.Stat(name); err != nil {
		return nil, unknownDefinition(name)
	}
	data, err := load.ReadFile(name)
	if err != nil {
		return nil, err
	}
	definition, err := schema.FromDescriptorSet(filepath.Base(name), data)
	if err != nil {
		return nil, &model.Error{
			Source:  name,
			Message: err.Error(),
			Hint:    "make one with buf build -o FILE, or protoc --include_imports -o FILE",
		}
	}
	return definition, nil
}

func unknownDefinition(name string) error {
	hint := "the definitions are " + strings.Join(definitionNames(), ", ")
	if strings.Contains(name, "://") {
		return &model.Error{Message: "--left and --right take a definition or a file, not a URL", Hint: hint}
	}
	return &model.Error{Message: fmt.Sprintf("%q is neither a definition nor a file", name), Hint: hint}
}

// loadOptions turns the flags into the options for loading, and refuses sources that cannot be loaded together.
func (f *flags) loadOptions(sources ...string) (load.Options, schema.Pair, error) {
	options := load.Options{
		Encoding: decode.Encoding(f.input),
		Stdin:    f.stdin,
		Network:  f.network,
		Extended: f.extended,
		Traffic:  f.takesTraffic,
	}
	options.Network.Auth = cmp.Or(f.network.Auth, os.Getenv(authVariable))
	if i := slices.Index(sources, load.Stdin); i >= 0 && slices.Contains(sources[i+1:], load.Stdin) {
		return options, schema.Pair{}, &model.Error{Message: "standard input can be read only once"}
	}
	err := fleet.CheckGlobs(f.excluded)
	if err != nil {
		return options, schema.Pair{}, err
	}
	if options.OAuth, err = f.oauthClient(); err != nil {
		return options, schema.Pair{}, err
	}
	if options.Network.HasCredentials() || options.OAuth.ID != "" {
		if err := f.atMostOneHost(sources); err != nil {
			return options, schema.Pair{}, err
		}
	}
	pair, err := f.pair()
	options.Definitions = pair[:]
	return options, pair, err
}

// oauthClient completes --client-id. A missing --token-host is told later, when the card's token URL can be named.
func (f *flags) oauthClient() (load.OAuthClient, error) {
	client := f.oauth
	if client.ID == "" && client.TokenHost != "" {
		return client, &model.Error{Message: "--token-host needs --client-id"}
	}
	if client.ID == "" {
		return client, nil
	}
	client.Secret = os.Getenv(clientSecretVariable)
	if client.Secret == "" {
		return client, &model.Error{
			Message: "--client-id needs the client's secret",
			Hint:    "set " + clientSecretVariable,
		}
	}
	if strings.Contains(client.TokenHost, "/") {
		return client, &model.Error{
			Message: "--token-host takes a host, not a URL",
			Hint:    "write it as login.example.com",
		}
	}
	return client, nil
}

// recipient names who would get the credentials for a source, or returns "" if nobody would.
// The practice deployments count as one, and they ignore the environment's.
func (f *flags) recipient(source string) string {
	switch {
	case !load.IsPractice(source):
		return load.Host(source)
	case f.network.HasCredentials() || f.oauth.ID != "":
		return "a practice deployment"
	}
	return ""
}

// atMostOneHost refuses to guess which of several hosts the credentials are for.
func (f *flags) atMostOneHost(sources []string) error {
	var hosts []string
	for _, source := range sources {
		if host := f.recipient(source); host != "" && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	if len(hosts) <= 1 {
		return nil
	}
	return &model.Error{
		Message: "the credentials could be meant for " + phrase.Enumerate(hosts) + ", and must not reach the wrong one",
		Hint: "take one host at a time, save one card to a file first, or write user:password@ in each URL; " +
			"CARDSCOPE_AUTH counts too",
	}
}

// analyse loads the one source of a command.
func (f *flags) analyse(ctx context.Context, source string) (*analysis.Analysis, error) {
	options, pair, err := f.loadOptions(source)
	if err != nil {
		return nil, err
	}
	result, err := load.Card(ctx, source, options)
	if err != nil {
		return nil, err
	}
	return analysis.New(result, pair), nil
}
