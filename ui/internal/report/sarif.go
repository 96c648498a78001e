package report

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/baseline"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

type sarifText struct {
	Text string `json:"text"`
}

// SARIF gives brackets and braces a meaning in a message: links and placeholders.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(message string) sarifText {
	return sarifText{sarifEscapes.Replace(text.Safe(message))}
}

type sarifTool struct {
	Driver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	} `json:"driver"`
}

type sarifRule struct {
	ID            string    `json:"id"`
	Short         sarifText `json:"shortDescription"`
	Full          sarifText `json:"fullDescription"`
	Help          sarifText `json:"help"`
	Configuration struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    [1]sarifLocation  `json:"locations"`
	Fingerprints sarifFingerprints `json:"partialFingerprints"`
	Fixes        []sarifFix        `json:"fixes,omitempty"`
	Properties   struct {
		Clients []clientName `json:"clients"`
	} `json:"properties"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRange `json:"region"`
	} `json:"physicalLocation"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications"`
}

type sarifNotification struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

// CheckSARIF returns the writer for code scanning.
func (p *Printer) CheckSARIF(version string) CheckWriter {
	var tool sarifTool
	tool.Driver.Name = "cardscope"
	tool.Driver.Version = version
	for _, rule := range check.Rules() {
		entry := sarifRule{
			ID:    rule.Name,
			Short: sarifMessage(view.Gist(rule.Name)),
			Full:  sarifMessage(rule.Doc),
			Help:  sarifMessage("Run: cardscope explain " + rule.Name),
		}
		entry.Configuration.Level = rule.Severity.String()
		tool.Driver.Rules = append(tool.Driver.Rules, entry)
	}
	p.Raw([]byte(`{
  "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
  "version": "2.1.0",
  "runs": [{
    "columnKind": "unicodeCodePoints",
    "newlineSequences": ["\r\n", "\n", "\r"],
    "tool": ` + string(marshal(tool, "    ")) + `,
    "results": [`))
	return &checkSARIF{stream: stream{Printer: p, indent: "      "}, rules: check.Rules(), seen: fingerprints{}}
}

// maxSARIFResults is the most results that GitHub accepts in one run.
const maxSARIFResults = 25_000

// A checkSARIF holds its results back until the end, when it knows which are the worst.
type checkSARIF struct {
	stream
	rules   []*check.Rule
	seen    fingerprints
	results []heldResult
	leftOut int
}

type heldResult struct {
	severity check.Severity
	json     []byte
}

func (w *checkSARIF) Card(c Checked) {
	uri := artifactURI(c.Card)
	places := c.Report.Places()
	for i, f := range c.Report.Findings {
		message := f.Message
		if len(f.Clients) > 0 {
			message += ". Hurts: " + view.ClientNames(f.Clients)
		}
		result := sarifResult{
			RuleID:    f.Rule,
			RuleIndex: slices.Index(w.rules, check.Lookup(f.Rule)),
			Level:     f.Severity.String(),
			Message:   sarifMessage(strings.TrimSpace(message + ". Fix: " + f.Fix + ". " + f.JSON)),
		}
		result.Fixes = sarifFixes(c, i, uri)
		result.Properties.Clients = clientNames(f.Clients)
		at := &result.Locations[0].Physical
		at.Artifact.URI = uri
		at.Region = regionOf(f)
		result.Fingerprints = w.seen.next(uri, c.Card.Agent, f.Rule, places[i])
		w.results = append(w.results, heldResult{f.Severity, marshal(result, w.indent)})
		if len(w.results) == 2*maxSARIFResults { // This bounds the memory.
			w.keepWorst()
		}
	}
}

// keepWorst drops the results that do not fit. Among those of one severity, it keeps the first.
func (w *checkSARIF) keepWorst() {
	if excess := len(w.results) - maxSARIFResults; excess > 0 {
		slices.SortStableFunc(w.results, func(a, b heldResult) int { return int(b.severity) - int(a.severity) })
		w.results = w.results[:maxSARIFResults]
		w.leftOut += excess
	}
}

// regionOf returns the text of a finding's value, or one character where that has no extent.
func regionOf(f check.Finding) sarifRange {
	start := model.Position{Line: max(1, f.Position.Line), Column: max(1, f.Position.Column)}
	if f.End.Line > start.Line || f.End.Line == start.Line && f.End.Column > start.Column {
		return rangeBetween(start, f.End)
	}
	return rangeBetween(start, model.Position{Line: start.Line, Column: start.Column + 1})
}

func rangeBetween(start, end model.Position) sarifRange {
	return sarifRange{StartLine: start.Line, StartColumn: start.Column, EndLine: end.Line, EndColumn: end.Column}
}

// artifactURI names a card's source. The name is relative to the working folder wherever it can be,
// because code scanning refuses any scheme but that of the checkout.
func artifactURI(c baseline.Card) string {
	if !c.IsFile {
		return relativeURI(strings.Replace(c.Source, "://", "/", 1))
	}
	working, err := os.Getwd()
	if err != nil || !filepath.IsAbs(c.Source) {
		return relativeURI(c.Source)
	}
	relative, err := filepath.Rel(working, c.Source)
	if err == nil && filepath.IsLocal(relative) {
		return relativeURI(relative)
	}
	absolute := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(c.Source), "/")}
	return absolute.String()
}

// relativeURI escapes a path. A colon is escaped too, or what stands before it would be taken for a scheme.
func relativeURI(path string) string {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	return strings.ReplaceAll(uri.EscapedPath(), ":", "%3A")
}

func (w *checkSARIF) End(t Totals) {
	w.keepWorst()
	for _, result := range w.results {
		w.item(result.json)
	}
	invocation := sarifInvocation{Successful: len(t.Failures) == 0}
	if w.leftOut > 0 {
		const format = "GitHub accepts at most %d results, so this run keeps the worst and leaves out %d."
		message := sarifMessage(fmt.Sprintf(format, maxSARIFResults, w.leftOut))
		invocation.Notifications = []sarifNotification{{Level: "warning", Message: message}}
	}
	for _, failure := range errorsOf(t.Failures) {
		message := sarifMessage(failure.Source + ": " + failure.Message)
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: "error", Message: message})
	}
	w.Raw([]byte("\n    ],\n    \"invocations\": [" + string(marshal(invocation, "    ")) + "]\n  }]\n}\n"))
}
