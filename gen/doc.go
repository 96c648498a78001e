// Package gen holds a folder for each definition of the Agent Card: its
// card.proto and the Go that "go generate" makes from it.
package gen

//go:generate go run ./internal/protogen
