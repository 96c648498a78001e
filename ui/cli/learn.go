package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/tour"
)

// learn returns the command that starts the tour.
func (s *session) learn() *cobra.Command {
	options := ui.Options{Tour: true}
	command := &cobra.Command{
		Use:       "learn [TRACK | LESSON]",
		Short:     "Take a five-minute tour of field numbers, migrating or debugging",
		Long:      learnHelp(),
		Example:   "  cardscope learn\n  cardscope learn debugging\n  cardscope learn 6",
		Args:      arguments(0, 1, "at most one track or lesson"),
		ValidArgs: tourStarts(),
		RunE: func(command *cobra.Command, given []string) error {
			options.Theme = s.theme
			if len(given) > 0 {
				start, err := tour.ParseStart(given[0])
				if err != nil {
					return usage(command, err.Error())
				}
				options.Track = start.Track
				options.Lesson = start.Lesson
			}
			if !isTerminal(os.Stdout) {
				return &model.Error{
					Message: "the tour needs a terminal",
					Hint:    "cardscope explain prints the changes as text",
				}
			}
			return ui.Run(command.Context(), options)
		},
	}
	command.Flags().BoolVar(&options.NoMouse, "no-mouse", false, "leave the mouse to the terminal, for selecting text")
	return command
}

// tourStarts lists the arguments of learn with their descriptions, for the shell to complete.
func tourStarts() (starts []string) {
	for _, track := range tour.Tracks() {
		starts = append(starts, cobra.CompletionWithDesc(track.Name, track.Title))
	}
	for index, title := range tour.Titles() {
		starts = append(starts, cobra.CompletionWithDesc(strconv.Itoa(index+1), title))
	}
	return starts
}

// learnHelp returns the long help of learn, with the tour's own list of tracks and lessons.
func learnHelp() string {
	const aboutWidth = 66
	lines := []string{
		"Take a tour on the real screens. Each track takes about five minutes, and",
		"without an argument a menu offers them. The tour contacts only the practice",
		"deployments that it starts on loopback.",
		"",
		"Tracks:",
	}
	for _, track := range tour.Tracks() {
		name := track.Name
		for _, line := range text.Plain(track.About).Wrap(aboutWidth) {
			lines = append(lines, fmt.Sprintf("  %-11s%s", name, line.String()))
			name = ""
		}
	}
	lines = append(lines, "", "A number starts a track at one of these lessons:")
	for index, title := range tour.Titles() {
		lines = append(lines, fmt.Sprintf("  %d  %s", index+1, title))
	}
	return strings.Join(lines, "\n")
}
