// Package decode turns bytes into a card, reads a card under any definition, and turns a card back into bytes.
// It does no I/O. A program that uses cardscope as a library starts at decode/agentcard.
//
// There are four jobs, and decode.go is the file to read first.
//
//   - [Card] decodes one card. JSON goes through parse.go, which keeps the place of every value, and syntax.go words
//     its errors. Protobuf goes through binary.go, which finds the definition that fits the bytes best.
//   - [Search] finds the cards inside any input. It turns YAML, JSON Lines and protobuf text into the same values as
//     JSON. Then searcher.go walks those values, and [model.Evidence] says which objects are cards.
//     If there is none, unwrap.go looks inside the layers of a capture.
//   - [ReadJSON] says what a definition makes of a card.
//   - [Print] writes an edited card in the style of its input.
//
// Input is untrusted, so limits.go bounds everything that grows with it.
package decode
