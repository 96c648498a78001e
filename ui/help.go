package ui

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/fields"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/help"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/list"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// sharedTasks lists the headings that every screen's help has, in the order of the page.
var sharedTasks = []screen.Task{
	screen.Moving,
	screen.Searching,
	screen.Studying,
	screen.Fixing,
	screen.Opening,
	screen.General,
}

// openHelp shows the keys of the screen in sight, then those of every screen, and then what the marks mean.
// It reads the same actions that handle the keys, so it cannot go stale.
func (a *app) openHelp() screen.Request {
	actions := reachable(a.actions())
	own := keyGroups(actions, ownTasks(actions))
	shared := keyGroups(actions, sharedTasks)
	marks := help.Legend(markGroups()...)
	if a.listing() {
		marks = help.Wide(list.Help()...)
	}
	page := help.NewPage(help.Wide(own...), help.Narrow(shared...), marks)
	a.cover(page).fillsTerminal = true
	return nil
}

// reachable leaves out each action whose first key an earlier action takes.
func reachable(actions []screen.Action) (kept []screen.Action) {
	for _, action := range actions {
		if _, taken := screen.Lookup(kept, action.Keys[0]); !taken {
			kept = append(kept, action)
		}
	}
	return kept
}

// ownTasks lists the headings that not every screen has.
func ownTasks(actions []screen.Action) (tasks []screen.Task) {
	for _, action := range actions {
		if !slices.Contains(sharedTasks, action.Task) && !slices.Contains(tasks, action.Task) {
			tasks = append(tasks, action.Task)
		}
	}
	return tasks
}

// keyGroups returns a group for each of the tasks that has a key to explain.
func keyGroups(actions []screen.Action, tasks []screen.Task) (groups []help.Group) {
	for _, task := range tasks {
		group := help.Group{Title: string(task)}
		for _, action := range actions {
			if action.Task == task && action.Help != "" {
				group.Rows = append(group.Rows, help.Explain(keysOf(action), action.Help))
			}
		}
		if len(group.Rows) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func keysOf(action screen.Action) text.Line {
	if action.Label != "" {
		return text.Accent(action.Label)
	}
	return text.Accent(text.KeyLabel(strings.Join(action.Keys, " ")))
}

// markGroups explains the marks of the clients, of the field numbers, and of the left margin.
func markGroups() []help.Group {
	clients := []help.Row{
		help.Explain(text.Good("✓"), "gets through"),
		help.Explain(text.Warn("!"), "loses authentication"),
		help.Explain(text.Bad("✗"), "stops, or calls wrongly"),
		help.Explain(text.Accent("?"), "unconfirmed"),
		help.Explain(text.Accent("*"), "needs a binding turned on"),
		help.Explain(text.Muted("-"), "has none of the bindings"),
		help.Explain(text.Muted("·"), "has made no request"),
	}
	numbers := []help.Row{
		help.Explain(changeMark(schema.Reused), "reused for something else"),
		help.Explain(changeMark(schema.Renamed), "renamed"),
		help.Explain(changeMark(schema.Moved), "moved"),
		help.Explain(changeMark(schema.Added), "added"),
		help.Explain(changeMark(schema.Removed), "removed"),
		help.Explain(changeMark(schema.Optional), "optional"),
	}
	margin := []help.Row{
		help.Explain(findings.Mark(check.Error), "error"),
		help.Explain(findings.Mark(check.Warning), "warning"),
		help.Explain(findings.Mark(check.Note), "note"),
		help.Explain(text.Warn("°"), "used, but not signed"),
		help.Explain(text.Good("●"), "changed by a reload or a fix"),
	}
	return []help.Group{
		{Title: "Clients", Rows: clients},
		{Title: "Numbers", Rows: numbers},
		{Title: "Margin", Rows: margin},
	}
}

// changeMark returns the mark that Fields puts before a number, without the number.
func changeMark(kind schema.ChangeKind) text.Line { return fields.Mark(kind, 0).Cut(1) }
