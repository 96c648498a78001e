package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// An audience is the clients that a card must serve, as --for names them.
type audience struct {
	generations []schema.Generation
	clients     []sdk.Client
}

func addFor(command *cobra.Command, words *[]string) {
	const usage = "the `clients` that must be served: a generation (1.0, 0.3), a client (go-2.7.0, python) or all"
	command.Flags().StringSliceVar(words, "for", nil, usage)
	_ = command.RegisterFlagCompletionFunc("for", completeAudience) // the flag was just added
}

// parseAudience reads the words of --for. Each is a generation, or selects some clients.
func parseAudience(words []string) (served audience, err error) {
	for _, word := range words {
		if generations, err := parseGenerations([]string{word}); err == nil {
			served.generations = append(served.generations, generations...)
			continue
		}
		clients, err := sdk.Select(word)
		if err != nil {
			return audience{}, &model.Error{
				Message: fmt.Sprintf("--for: %q is not a generation or a client", word),
				Hint:    "give 1.0, 0.3, all, or the start of one of " + strings.Join(sdk.Names(sdk.Clients()), ", "),
			}
		}
		for _, client := range clients {
			if !slices.Contains(served.clients, client) {
				served.clients = append(served.clients, client)
			}
		}
	}
	return served, nil
}

// completeAudience offers the words for the last item of a list with commas.
func completeAudience(_ *cobra.Command, _ []string, typed string) (lists []string, _ cobra.ShellCompDirective) {
	words := []string{"1.0", "0.3", "all"}
	for _, client := range sdk.Clients() {
		if !slices.Contains(words, client.Family) {
			words = append(words, client.Family)
		}
	}
	given := typed[:strings.LastIndex(typed, ",")+1]
	for _, word := range slices.Concat(words, sdk.Names(sdk.Clients())) {
		if !slices.Contains(strings.Split(given, ","), word) {
			lists = append(lists, given+word)
		}
	}
	return lists, cobra.ShellCompDirectiveNoFileComp
}
