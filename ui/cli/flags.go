package cli

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// flags are those that several commands share.
type flags struct {
	network      load.Network
	oauth        load.OAuthClient
	input        string
	extended     bool
	takesTraffic bool // set by a command that can show a message or a task too
	force        bool
	excluded     []string
	left, right  string
	output       string
	theme        string

	stdin *bufio.Reader // what the source "-" reads
}

// A choice is a flag with a fixed set of values.
type choice struct {
	value   *string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = value
	return nil
}

// addChoice adds a flag that takes one of the allowed values.
func addChoice(command *cobra.Command, value *string, name, short, usage string, allowed ...string) {
	command.Flags().VarP(choice{value, allowed}, name, short, usage)
	complete(command, name, func() []string { return allowed })
}

// complete offers a flag's values to the shell. They are listed only when it asks.
func complete(command *cobra.Command, flag string, values func() []string) {
	completeWith(command, flag, values, cobra.ShellCompDirectiveNoFileComp)
}

// completeWith is complete with a say in whether the shell offers the names of files too.
func completeWith(command *cobra.Command, flag string, values func() []string, directive cobra.ShellCompDirective) {
	list := func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return values(), directive
	}
	_ = command.RegisterFlagCompletionFunc(flag, list) // it fails only for a flag that does not exist
}

// addOutput adds -o, which takes text and these further formats.
func (f *flags) addOutput(command *cobra.Command, formats ...string) {
	formats = append([]string{"text"}, formats...)
	addChoice(command, &f.output, "output", "o", "the format of the result (default text)", formats...)
}

// addSource adds the flags that say how to get and decode a source.
func (s *session) addSource(command *cobra.Command) {
	f := &s.flags
	command.PostRun = s.mentionPractice
	set := command.Flags()
	addChoice(command, &f.input, "input", "", "how the source is encoded (default: it is worked out)",
		string(decode.JSON), string(decode.Binary), string(decode.Hex), string(decode.Base64))
	set.SortFlags = false
	set.AddFlagSet(f.networkFlags())
	command.ValidArgsFunction = completeSource
}

// addExclude adds the flag of the commands that take folders.
func (f *flags) addExclude(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.excluded, "exclude", nil,
		"in a folder, leave out what matches this `glob`, besides what git ignores; may be repeated")
}

// networkGroup marks the flags that --help lists as a group of their own.
const networkGroup = "network"

// networkFlags returns the flags that matter only for a source on the network.
func (f *flags) networkFlags() *pflag.FlagSet {
	set := pflag.NewFlagSet(networkGroup, pflag.ContinueOnError)
	set.SortFlags = false
	set.BoolVar(&f.extended, "extended", false, "use the extended card, which the agent gives to callers who log in")
	set.StringVar(&f.network.Auth, "auth", "", "the Authorization header, as in 'Bearer TOKEN'; or set CARDSCOPE_AUTH")
	set.StringArrayVarP(&f.network.Headers, "header", "H", nil, "a request header, as 'Name: value'; may be repeated")
	set.StringVar(&f.oauth.ID, "client-id", "", "log in as this OAuth `client`; its secret is in "+clientSecretVariable)
	set.StringVar(&f.oauth.TokenHost, "token-host", "",
		"the `host` of the card's token URL, which may then get the client's secret")
	set.StringVar(&f.network.CACert, "ca-cert", "", "trust the certificate authorities in this PEM `file`")
	set.StringVar(&f.network.Cert, "cert", "", "a client certificate, as a PEM `file`")
	set.StringVar(&f.network.CertKey, "cert-key", "", "the client certificate's key, as a PEM `file`")
	set.Var(seconds{&f.network.Timeout}, "timeout", "the time limit on each request, as in 30s or 30 (default 10s)")
	set.StringVar(&f.network.Version, "a2a-version", "", "the A2A-Version header to fetch the card with (default 1.0)")
	set.BoolVarP(&f.network.SkipTLSVerify, "skip-tls-verify", "k", false, "do not verify the server's certificate")
	set.BoolVar(&f.network.AllowPrivate, "allow-private", false, "let a public card send requests to private addresses")
	set.VisitAll(func(flag *pflag.Flag) { flag.Annotations = map[string][]string{networkGroup: nil} })
	return set
}

// withNetworkGroup returns a usage function that lists the network's flags after everything that the usual one lists.
func withNetworkGroup(usual func(*cobra.Command) error) func(*cobra.Command) error {
	return func(command *cobra.Command) error {
		network := pflag.NewFlagSet(networkGroup, pflag.ContinueOnError)
		network.SortFlags = false
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if _, belongs := flag.Annotations[networkGroup]; belongs {
				network.AddFlag(new(*flag))
				flag.Hidden = true
			}
		})
		err := usual(command)
		if network.HasFlags() {
			command.Print("\nFlags for a source on the network:\n", network.FlagUsages())
		}
		return err
	}
}

// completeSource offers the examples once the user has begun to type one, and otherwise the names of files.
func completeSource(_ *cobra.Command, _ []string, typed string) (sources []string, _ cobra.ShellCompDirective) {
	for _, example := range slices.Concat(load.Examples(), load.PracticeDeployments()) {
		if len(typed) > 1 && strings.HasPrefix(example.Source, typed) {
			sources = append(sources, cobra.CompletionWithDesc(example.Source, example.About))
		}
	}
	return sources, cobra.ShellCompDirectiveDefault
}

// seconds is a duration that, as in curl, may be a bare number.
type seconds struct{ value *time.Duration }

func (seconds) String() string { return "" }
func (seconds) Type() string   { return "duration" }

func (s seconds) Set(value string) (err error) {
	if strings.Trim(value, "0123456789.") == "" {
		value += "s"
	}
	*s.value, err = time.ParseDuration(value)
	if err != nil || *s.value <= 0 {
		return errors.New("it must be a time above zero, such as 30s")
	}
	return nil
}

// addPair adds the flags that choose the two definitions.
func (f *flags) addPair(command *cobra.Command) {
	command.Flags().StringVar(&f.left, "left", "",
		"the `definition` on the left: a protocol release, or a protobuf descriptor set (default v0.3.0)")
	command.Flags().StringVar(&f.right, "right", "", "the `definition` on the right (default v1.0.1)")
	completeWith(command, "left", definitionNames, cobra.ShellCompDirectiveDefault)
	completeWith(command, "right", definitionNames, cobra.ShellCompDirectiveDefault)
}

func definitionNames() (names []string) {
	for _, definition := range schema.All() {
		names = append(names, definition.Name)
	}
	return names
}

func generationLists() []string { return []string{"1.0", "0.3", "1.0,0.3"} }

// parseGenerations reads words such as "1.0" and "0.3.0".
func parseGenerations(words []string) (generations []schema.Generation, err error) {
	for _, word := range words {
		g := schema.Generation(model.MinorVersion(strings.TrimSpace(word)))
		if !slices.Contains(schema.Generations(), g) {
			return nil, fmt.Errorf("%q is not a generation; they are 1.0 and 0.3", word)
		}
		generations = append(generations, g)
	}
	return generations, nil
}
