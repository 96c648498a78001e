package card

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
)

// edit opens the card's file in the user's editor, at the cursor's line, and reloads it afterwards.
func (c *Card) edit() action.Request {
	card := c.subject.Card
	if card.File == "" || card.Card.Wire != nil {
		return action.Tell("Only a text file can be edited. Convert saves one.")
	}
	file, err := filepath.Abs(card.File) // so that it cannot pass for a flag
	if err != nil {
		return action.Fail("It cannot be edited", err)
	}
	then := func(err error) action.Request {
		if err != nil {
			hint := "set EDITOR to the command of your editor"
			return action.Fail("The editor failed", &model.Error{Message: err.Error(), Hint: hint})
		}
		return c.reload(card.Reload, nil)
	}
	command := editorCommand(runtime.GOOS, chosenEditor(runtime.GOOS), file, max(1, c.View().Focus().Line))
	return places.Discard{From: c, And: "edit the file", Then: action.Run{Command: command, Then: then}}
}

func chosenEditor(system string) string {
	usual := "vi"
	if system == "windows" {
		usual = "notepad"
	}
	return cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), usual)
}

// editorWord matches one word of an editor's command: a quoted part, or a run of characters without spaces.
var editorWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"|'[^']*'|(?:\\ |\S)+`)
})

// editorCommand reads the editor's command as git does: the shell interprets it, and the file is a further argument.
// Windows has no such shell, so there the command is split at the spaces that are outside quotes.
func editorCommand(system, editor, file string, line int) *exec.Cmd {
	words := editorWord().FindAllString(editor, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, `"'`)
	}
	arguments := editorArguments(words[0], file, line)
	if system == "windows" {
		return exec.Command(words[0], append(words[1:], arguments...)...)
	}
	return exec.Command("sh", append([]string{"-c", editor + ` "$@"`, editor}, arguments...)...)
}

// editorArguments says how to tell an editor which line to open.
func editorArguments(program, file string, line int) []string {
	name := program[strings.LastIndexAny(program, `/\`)+1:]
	position := fmt.Sprintf("%s:%d", file, line)
	switch strings.TrimSuffix(strings.ToLower(name), ".exe") {
	case "code", "codium", "cursor":
		return []string{"--goto", position}
	case "subl", "zed", "hx":
		return []string{position}
	case "notepad":
		return []string{file}
	}
	return []string{fmt.Sprintf("+%d", line), file}
}
