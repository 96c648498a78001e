// Package sdk says what each official A2A client does with a card: how far it gets, which endpoint it calls, which
// authentication it sees, and the error that its user reads. Other programs may rely only on the names that
// docs/library.md shows.
//
// [Run] gives one [Result] for each of [Clients], and [Count] sums those up for a generation. [Recognize] goes the
// other way, from a pasted error to its clients and its cause. [Logins] lists the credentials that a card asks for.
//
// # How a run works
//
// A client's profile is settings on shared code, which tests hold to recorded and live runs of the real SDKs.
// clients.go lists the profiles, and run.go takes one through a card:
//
//  1. The parser (parser.go) walks the card against the types in shape.go, and collects the faults that make the client
//     reject it. schemes.go and requirements.go do the same for the authentication, and note what the client loses.
//  2. The chooser (chooser.go) picks one of the endpoints that endpoints.go has read, and address.go judges it.
//
// Unlike the real client, a run goes on after a fault, so that a report can list everything that has to be mended.
// The files that are named after a language hold the oddities of its SDKs, and the templates of their errors.
//
// # Adding a client
//
//  1. In clients.go, copy the entry of the most similar client. Name it as family-version, and keep it among its
//     generation, after the current clients. Set Current only if it replaces one of the five that a verdict counts.
//  2. Change what differs. parser.go, chooser.go and http.go explain each setting, and a probe leaves out a client
//     without http. Only an oddity needs a function, in the file of its language. Copy a shared value such as js1Parser
//     before you change it. A JS parser hands some cards to a second parser, which inherits nothing, so change both.
//  3. The client joins the groups in errors.go by its name, and so prints the errors of its SDK. Give any new error a
//     template and an entry in the language's file of errors, such as golang_errors.go. Add the client's name to the
//     expected ones in explain_test.go.
//  4. Run the real SDK on the cards in testdata/clients/recorded.jsonl, which has one card on each line. Add the
//     client's name to the entry of "results" that says what it did, or add an entry. If you know the client only from
//     its source, leave Ran unset instead.
//  5. Run "go test ./model/sdk", which names any step that you left out, and replays the recorded runs. A wrong address
//     or binding fails, and smaller differences are listed in testdata/clients/differences.txt. With UPDATE=1, the test
//     adds the client to docs/clients.md. No test checks a client that was not run, so read its column there.
//
// The text of the command check leaves out a client that is not current unless you name it, as in "--for go-2.3.1".
//
// # Noting a newer release
//
// A release that was not run gets no profile. Name it in the client's Newer. If it has mended a fault of the parser,
// give that fault a cause of its own, and list the cause in the parser's mended. later.go does the rest.
//
// # Adding an error
//
// The errors about replies come from the refusals. Any other error is a sign of a symptom, in the file for its stage:
// network_errors.go, server_errors.go, task_errors.go, reply_errors.go, upgrade_errors.go or framework_errors.go.
// Signs are compared without spaces or punctuation, so each must be long enough not to occur by chance. An error about
// a card that no run gives goes in other_errors.go. If its SDK starts many errors with one clause, add that to
// wrappingClauses in recognize_patterns.go.
package sdk
