// Package gen holds a folder for each definition of the Agent Card: its card.proto, and the Go that "go generate" makes
// from it. The two that clients ship also have a traffic.proto, with a message and its replies.
//
// The protos are cardscope's own. Each has its own package and path, because
// protobuf-go panics at start-up if two linked files share either. The folder mark holds the option that marks a field
// as required. Package model/schema lists the definitions, and is how the rest of cardscope uses them.
package gen

//go:generate go run ./internal/protogen
