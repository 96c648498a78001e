package recipe

var golang = Recipe{
	Name:    "go",
	Title:   "Go",
	SDK:     "a2a-go 2.7.0",
	Install: "go get github.com/a2aproject/a2a-go/v2@v2.7.0",
	Source:  "server.go",
	Run:     "go mod tidy && go run .",
	Files:   []File{cardV1, cardDual, extV1, extDual},

	export: "json.NewEncoder(file).Encode(card)",
	load: "`json.Unmarshal` reads a converted card. The SDK needs only the extended card, " +
		"since you serve the public one yourself.",
	layer: "The package a2av0 has separate handlers for 0.3, and your code chooses between them by the A2A-Version " +
		"header. Those handlers drop the security of the extended card, so answer that one call from ext-dual.json.",
	supplies: "You write two functions in the same package. `newExecutor()` returns your a2asrv.AgentExecutor. " +
		"`auth(http.Handler) http.Handler` refuses a call without credentials. It must be HTTP middleware, " +
		"because the answers from ext-dual.json do not pass through the SDK's call interceptors.",
	retire: "Remove everything that uses a2av0 or a dual file, and serve card-v1.json to everybody.",
	limits: []string{
		"Over HTTP+JSON, the JS 0.3 client reads the requirements of the extended card as empty.",
	},
}
