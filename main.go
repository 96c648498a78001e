// Cardscope is a terminal explorer for A2A Agent Cards.
package main

import (
	"os"

	"github.com/a2a-cardscope/cardscope/ui/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
