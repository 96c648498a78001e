package profile

import (
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

const (
	jsonRPC = meaning.JSONRPC
	rest    = meaning.REST
	grpc    = meaning.GRPC
)

// Profiles lists every client: first those of 0.3, then those of 1.0, and in each generation the current ones first.
var Profiles = []Profile{
	{
		Name: "js-0.3.14", Generation: schema.Gen03, Current: true, Habits: &js03Habits,
		enabled: []string{jsonRPC, rest}, optIn: []string{grpc},
		parser: &parser{
			reads: in03, unchecked: true, lastKeyOnly: true, schemes: rawTypedSchemes, security: &plainForm,
			instead: jsReparse(&parser{
				reads: in03, keys: alsoSnakeCase, unchecked: true, nullItemsFail: true,
				fillsDefaults: true, lastKeyOnly: true,
				schemes: jsConvertedSchemes, security: &protoForm, order: jsOrder, words: jsWords,
			}),
		},
		chooser: &chooser{
			endpoints: rootEndpoints, assumesJSONRPC: true, anyCase: true, lastURLWins: true, needsURL: true,
			crashes: jsCrashes, noMatch: jsNoMatch, dials: jsDials,
		},
	},
	{
		Name: "go-0.3.15", Generation: schema.Gen03, Current: true, Habits: &goHabits,
		enabled: []string{jsonRPC}, optIn: []string{grpc},
		parser: &parser{
			reads: in03, keys: anyCase, markFails: &goByteOrderMark, nullIsEmpty: true,
			schemes: typedSchemes, security: &plainForm, order: goOrder, words: go03Names.words,
		},
		chooser: &chooser{endpoints: rootEndpoints, noMatch: go03NoMatch, dials: goDials},
	},
	{
		Name: "python-0.3.26", Generation: schema.Gen03, Current: true, Habits: &python03Habits,
		enabled: []string{jsonRPC}, optIn: []string{rest, grpc},
		parser: &parser{
			reads: in03, keys: alsoSnakeCase, readsUTF16: true, lastKeyOnly: true,
			requires: true, nullRequiredFails: true, nullItemsFail: true, coerces: pydanticCoerces,
			schemes: pydanticSchemes, security: &plainForm, order: pydanticOrder, words: pydanticWords,
		},
		chooser: &chooser{
			endpoints: rootEndpoints, assumesJSONRPC: true, emptyIsMissing: true, lastURLWins: true, needsURL: true,
			noMatch: always(&pythonNoTransport),
		},
	},
	{
		Name: "java-0.3.3", Generation: schema.Gen03, Current: true, Habits: &java03Habits,
		enabled: []string{jsonRPC}, optIn: []string{rest, grpc},
		parser: &parser{
			reads: in03, markFails: &javaByteOrderMark,
			requires: true, nullRequiredFails: true, coerces: jacksonCoerces,
			schemes: typedSchemes, security: &plainForm, order: jacksonOrder, words: jacksonWords,
		},
		chooser: &chooser{
			endpoints: rootEndpoints, assumesJSONRPC: true, noMatch: always(&javaNoTransport), dials: javaDials,
		},
	},
	{
		Name: "dotnet-0.3.4", Generation: schema.Gen03, Current: true, Habits: &dotnet03Habits,
		enabled: []string{jsonRPC},
		parser: &parser{
			reads: in03, keys: anyCase, requires: true, alsoRequires: []string{"protocolVersion", "preferredTransport"},
			nullValueTypesFail: true, schemes: typedSchemes, security: &plainForm, words: dotnetWords,
		},
		chooser: &chooser{endpoints: onlyURL, ignoresBinding: true, dials: dotnetDials},
	},

	{
		Name: "js-1.3.0", Generation: schema.Gen10, Current: true, Habits: &js1Habits,
		enabled: []string{jsonRPC, rest}, optIn: []string{grpc},
		parser: &js1Parser,
		chooser: &chooser{
			endpoints: listedEndpoints, anyCase: true, rank: jsRank, lastOfRank: jsExact,
			crashes: jsCrashes, noMatch: jsNoMatch, dials: jsDials,
		},
	},
	{
		Name: "go-2.7.0", Generation: schema.Gen10, Current: true, Habits: &go27Habits,
		enabled: []string{jsonRPC, rest}, optIn: []string{grpc},
		parser: &parser{
			reads: in10, keys: anyCase, markFails: &goByteOrderMark, nullIsEmpty: true, oneofs: exactlyOne,
			schemes: wrappedSchemes, securityRequirements: &wrappedEitherForm, order: goOrder, words: go2Names.words,
		},
		chooser: &go2Chooser,
	},
	{
		Name: "python-1.1.0", Generation: schema.Gen10, Current: true, Habits: &python1Habits,
		enabled: []string{jsonRPC}, optIn: []string{rest, grpc},
		parser: &parser{
			reads: in10, keys: alsoSnakeCase, readsUTF16: true, lastKeyOnly: true,
			nullItemsFail: true, oneofs: atMostOne,
			rewrites: pythonRewrites, coerces: parseDictCoerces, schemes: pythonSchemes,
			security: &plainForm, securityRequirements: &protoForm, keyBlocksFallback: true,
			order: pythonOrder, words: pythonWords,
		},
		chooser: &chooser{
			endpoints: pythonEndpoints, rank: pythonRank, bindingBeforeVersion: true, speaks03: pythonSpeaks03,
			noMatch: always(&pythonNoTransport),
		},
	},
	{
		Name: "dotnet-1.0.0", Generation: schema.Gen10, Current: true, Habits: &dotnet1Habits,
		enabled: []string{rest, jsonRPC},
		parser: &parser{
			reads: in10, requires: true, schemes: wrappedSchemes, securityRequirements: &protoForm, words: dotnetWords,
		},
		chooser: &chooser{
			endpoints: listedEndpoints, anyCase: true,
			crashes: dotnetCrashes, noMatch: dotnetNoMatch, dials: dotnetDials,
		},
	},
	{
		Name: "rust-0.2.4", Generation: schema.Gen10, Current: true,
		enabled: []string{jsonRPC, rest}, optIn: []string{grpc},
		parser: &parser{
			reads: in10, markFails: &rustByteOrderMark, duplicatesFail: true, listsAsRecords: true, oneofs: atLeastOne,
			requires: true, excuses: []string{"skills"}, nullRequiredFails: true, nullItemsFail: true,
			schemes: wrappedSchemes, securityRequirements: &anyForm, words: serdeWords,
		},
		chooser: &chooser{
			endpoints: listedEndpoints, rank: rustRank, ownOrder: true, noMatch: always(&rustNoTransport),
		},
	},

	{
		Name: "js-1.3.0+compat", Generation: schema.Gen10, Habits: &js1Habits,
		enabled: []string{jsonRPC, rest, grpc},
		parser: &parser{
			instead: jsTranslate(&js1Parser, &parser{
				reads: in03, unchecked: true, lastKeyOnly: true, rewrites: jsTranslates,
				schemes: jsTranslatedSchemes, security: &plainForm,
			}),
		},
		chooser: &chooser{
			endpoints: jsCompatEndpoints, anyCase: true, rank: jsRank, lastOfRank: jsExact, speaks03: jsSpeaks03,
			crashes: jsCrashes, noMatch: jsNoMatch, dials: jsDials,
		},
	},
	{
		Name: "go-2.7.0+compat", Generation: schema.Gen10, Habits: &go27Habits,
		enabled: []string{jsonRPC, rest, grpc},
		parser: &parser{
			reads: in10 | inFallback, keys: anyCase, markFails: &goByteOrderMark, nullIsEmpty: true, oneofs: exactlyOne,
			schemes: goCompatSchemes, security: &plainForm, securityRequirements: &wrappedEitherForm,
			order: goOrder, words: goCompatNames.words,
		},
		chooser: &chooser{
			endpoints: goCompatEndpoints, rank: goCompatRank, versionBeforeBinding: true, speaks03: goSpeaks03,
			crashes: goCrashes, opens: goOpens, noMatch: go2NoMatch, dials: goDials,
		},
	},
	{
		Name: "go-2.3.1", Generation: schema.Gen10, Habits: &goHabits,
		enabled: []string{jsonRPC, rest}, optIn: []string{grpc},
		parser: &parser{
			reads: in10, keys: anyCase, markFails: &goByteOrderMark, nullIsEmpty: true, oneofs: exactlyOne,
			schemes: wrappedSchemes, securityRequirements: &wrappedBareForm, order: goOrder, words: go2Names.words,
		},
		chooser: &go2Chooser,
	},
	{
		Name: "java-1.2.0", Generation: schema.Gen10, Unrun: true,
		enabled: []string{jsonRPC}, optIn: []string{rest, grpc},
		parser: &parser{
			reads: in10, keys: alsoSnakeCase, oneofs: exactlyOne, coerces: javaProtoCoerces,
			alsoRequires: []string{"capabilities"}, nullRequiredFails: true, nullItemsFail: true,
			schemes: javaProtoSchemes, securityRequirements: &protoForm, words: javaProtoWords,
		},
		chooser: &chooser{endpoints: listedEndpoints, noMatch: javaProtoNoMatch},
	},
}

// These settings serve two profiles each.
var (
	js1Parser = parser{
		reads: in10, unchecked: true, lastKeyOnly: true, schemes: untypedSchemes, securityRequirements: &protoForm,
		instead: jsReparse(&parser{
			reads: in10, keys: alsoSnakeCase, unchecked: true, nullItemsFail: true,
			fillsDefaults: true, lastKeyOnly: true,
			schemes: wrappedSchemes, securityRequirements: &protoForm, words: jsWords,
		}),
	}
	go2Chooser = chooser{
		endpoints: listedEndpoints, rank: goRank,
		crashes: goCrashes, opens: goOpens, noMatch: go2NoMatch, dials: goDials,
	}
)
