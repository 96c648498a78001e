// Package recipe says, for each server SDK, how to serve a converted card to clients of both generations.
//
// Start with [Recipe]. Each SDK has its value in a file of its own, and its code in a template in the folder code.
// steps.go has the steps that all recipes share, and trap.go finds a known mistake from the error that it causes.
package recipe

import (
	"slices"
	"strings"
)

// A Recipe takes a server of one SDK from its 0.3 card to serving both generations.
type Recipe struct {
	Name    string // Name is the word that commands take, such as "js".
	Title   string // Title is the language as people write it.
	SDK     string // SDK is the package and the version that the recipe was run with.
	Install string // Install is the command that installs the SDK.
	Source  string // Source is the name of the file that the snippet goes into.
	Run     string // Run is the command that starts the server.

	// Files are the cards that the snippet reads.
	Files []File
	// Only10 lists what the SDK's 0.3 layer lacks: the names of bindings, and ExtendedCard.
	Only10 []string
	// Traps are the mistakes that the snippet and the steps avoid.
	Traps []Trap

	// places gives each named line of the snippet by a part of that line. Findings and traps use the names.
	places map[string]string

	export   string   // export is the expression that gives the old card as JSON.
	supplies string   // supplies says which code the user writes.
	load     string   // load says how the SDK reads the card.
	layer    string   // layer says how the SDK is made to answer 0.3 calls.
	retire   string   // retire says what changes in the code when 0.3 is retired.
	limits   []string // limits says what still fails for some clients.
}

// ExtendedCard stands in Only10 for an SDK that cannot give the extended card to 0.3 clients.
const ExtendedCard = "extended-card"

// A File is one card that a snippet reads. Each lists the interfaces of both generations.
type File struct {
	Name     string
	Extended bool // Extended is true for the extended card, which an agent need not have.
	Dual     bool // Dual is true for the dual layout, and false for the 1.0 layout.
}

var (
	cardV1   = File{Name: "card-v1.json"}
	cardDual = File{Name: "card-dual.json", Dual: true}
	extV1    = File{Name: "ext-v1.json", Extended: true}
	extDual  = File{Name: "ext-dual.json", Extended: true, Dual: true}
)

// All returns every recipe.
func All() []Recipe {
	return []Recipe{python, javaScript, golang, dotnet}
}

// Lookup returns the recipe with this name, in any case.
func Lookup(name string) (Recipe, bool) {
	all := All()
	index := slices.IndexFunc(all, func(r Recipe) bool { return strings.EqualFold(r.Name, name) })
	if index < 0 {
		return Recipe{}, false
	}
	return all[index], true
}

// Names returns the name of every recipe.
func Names() []string {
	var names []string
	for _, r := range All() {
		names = append(names, r.Name)
	}
	return names
}
