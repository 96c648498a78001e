package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui"
	"github.com/a2a-cardscope/cardscope/ui/internal/tour"
)

func (s *session) learn() *cobra.Command {
	var options ui.Options
	var lessons []string
	for i, title := range tour.Titles() {
		lessons = append(lessons, strconv.Itoa(i+1)+"\t"+title)
	}
	command := &cobra.Command{
		Use:     "learn [LESSON]",
		Short:   "Take a ten-minute tour of the migration, on the real screens",
		Long:    "Take a ten-minute tour of the migration, on the real screens. It needs no network.\n\n  " + strings.ReplaceAll(strings.Join(lessons, "\n  "), "\t", "  "),
		Example: "  cardscope learn\n  cardscope learn 6",
		Args:    arguments(0, 1, "at most one lesson"), ValidArgs: lessons,
		RunE: func(command *cobra.Command, given []string) error {
			options.Lesson, options.Theme = 1, s.theme
			if len(given) > 0 {
				options.Lesson, _ = strconv.Atoi(given[0])
			}
			switch {
			case options.Lesson < 1 || options.Lesson > len(lessons):
				return usage(command, fmt.Sprintf("the lessons are 1 to %d", len(lessons)))
			case !isTerminal(os.Stdout):
				return &model.Error{Message: "the tour needs a terminal", Hint: "cardscope explain prints the changes as text"}
			}
			return ui.Run(command.Context(), options)
		},
	}
	command.Flags().BoolVar(&options.NoMouse, "no-mouse", false, "leave the mouse to the terminal, for selecting text")
	return command
}
