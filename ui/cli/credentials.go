package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

const (
	authVariable         = "CARDSCOPE_AUTH"
	clientSecretVariable = "CARDSCOPE_CLIENT_SECRET"
)

// A credentialFlag is one use of --auth or -H.
type credentialFlag struct {
	isHeader bool
	value    string
	next     string // the word after the value, or ""
}

// credentialFlags reads --auth and -H from a command line that has not been parsed, since parsing may fail on them.
func credentialFlags(words []string) (found []credentialFlag) {
	wordAt := func(i int) string {
		if i < len(words) {
			return words[i]
		}
		return ""
	}
	for i := 0; i < len(words) && words[i] != "--"; i++ {
		if !strings.HasPrefix(words[i], "-") {
			continue
		}
		name, value, attached := strings.Cut(strings.TrimLeft(words[i], "-"), "=")
		shortFlags := strings.TrimLeft(words[i][1:], "k") // -k may come first, as in -kH
		if rest, isShort := strings.CutPrefix(shortFlags, "H"); isShort {
			name = "header"
			value = strings.TrimPrefix(rest, "=")
			attached = rest != ""
		}
		if name != "auth" && name != "header" {
			continue
		}
		if !attached {
			i++
			value = wordAt(i)
		}
		found = append(found, credentialFlag{isHeader: name == "header", value: value, next: wordAt(i + 1)})
	}
	return found
}

// addCredentials gives the masker every credential of this run, before anything is parsed or printed.
func addCredentials(words []string) {
	load.Network{Auth: os.Getenv(authVariable)}.AddCredentials(words...)
	model.AddCredential(os.Getenv(clientSecretVariable))
	for _, word := range words {
		if _, value, attached := strings.Cut(word, "="); attached && strings.HasPrefix(word, "-") {
			model.AddURLCredentials(value)
		}
	}
	for _, flag := range credentialFlags(words) {
		if flag.isHeader {
			load.Network{Headers: []string{flag.value}}.AddCredentials()
		} else {
			model.AddCredential(flag.value)
		}
	}
}

// refuseUnquoted catches "--auth Bearer TOKEN". The token would be taken for a source: errors would name it,
// and one with dots in it would be looked up as a host.
func refuseUnquoted(root *cobra.Command, words []string) error {
	if len(words) > 0 && strings.HasPrefix(words[0], cobra.ShellCompRequestCmd) { // the line is still being typed
		return nil
	}
	for _, flag := range credentialFlags(words) {
		if standsAlone(root, flag.next) {
			continue
		}
		name := "--auth"
		hint := "put the whole value in quotes, as in --auth 'Bearer TOKEN'"
		if flag.isHeader {
			name = "-H"
			hint = "put the whole header in quotes, as in -H 'Name: value'"
		}
		switch {
		case flag.lacksSecret():
			message := "the value of " + name + " ends at a space, so the rest of it would be taken for a source"
			return &model.Error{Message: message, Hint: hint}
		case !mayBeSource(flag.next):
			message := "the word after the value of " + name + " is neither a file nor a URL, " +
				"and may be part of the value"
			return &model.Error{Message: message, Hint: hint}
		}
	}
	return nil
}

// lacksSecret reports whether the value stops just before its secret, as "Bearer" and "X-Key:" do.
func (f credentialFlag) lacksSecret() bool {
	if !f.isHeader {
		return model.IsAuthScheme(f.value)
	}
	_, value, isHeader := strings.Cut(f.value, ":")
	return isHeader && (value == "" || model.IsAuthScheme(strings.TrimLeft(value, " ")))
}

// standsAlone reports whether a word is certainly a flag, a command or a source, and so no part of a credential.
func standsAlone(root *cobra.Command, word string) bool {
	isCommand := func(command *cobra.Command) bool { return command.Name() == word }
	_, missing := os.Stat(word)
	return word == "" || word == load.Stdin || missing == nil ||
		strings.HasPrefix(word, "--") || strings.HasPrefix(word, "example:") ||
		strings.Contains(word, "://") || strings.Contains(word, ":") && load.Host(word) != "" ||
		slices.ContainsFunc(root.Commands(), isCommand) || isShortFlag(word)
}

// isShortFlag tells -k, -ojson and -HName:value from a token that starts with a dash.
func isShortFlag(word string) bool {
	const longestOutput = len("-ko=markdown")
	if !strings.HasPrefix(word, "-") {
		return false
	}
	rest := strings.TrimLeft(word[1:], "k")
	return len(rest) <= 1 || rest[0] == 'H' || rest[0] == 'o' && len(word) <= longestOutput
}

// mayBeSource reports whether a word that names no file looks like a host, or like the name of a missing card.
func mayBeSource(word string) bool {
	const startOfJWT = "eyJ" // a JWT has dots, as a host has
	return fleet.MayHoldCards(filepath.Base(word)) || load.Host(word) != "" && !strings.HasPrefix(word, startOfJWT)
}

// flagError tells what is wrong with a flag. After an unknown short flag, the parser
// would repeat the whole word, which may be a password in the manner of curl's -u.
func flagError(command *cobra.Command, err error) error {
	message := err.Error()
	if strings.HasPrefix(message, "unknown shorthand flag") {
		message, _, _ = strings.Cut(message, " in -")
	}
	return usage(command, message)
}
