package sdk

// upgradeSymptoms lists what compilers and interpreters print when a program and its SDK are of different generations.
var upgradeSymptoms = []symptom{
	{anyOf(
		"No module named 'a2a.server.apps'", "No module named 'a2a.grpc'", "No module named 'a2a.client.legacy'",
		"No module named 'a2a.client.middleware'", "No module named 'a2a.client.helpers'",
		"No module named 'a2a.utils.message'", "No module named 'a2a.utils.artifact'",
		"No module named 'a2a.utils.parts'", "cannot import name …Part' from 'a2a.",
		"cannot import name 'A2AClient' from", "cannot import name 'MessageSendParams'",
		"cannot import name 'A2AStarletteApplication'", "cannot import name 'new_agent_text_message'",
		"Enum TaskState has no value defined for", "Enum Role has no value defined for",
		"RequestHandler…missing 1 required positional argument: 'agent_card'",
		"has no attribute 'send_message_streaming'", "cannot import name 'ServerError' from 'a2a",
		"ClientConfig.__init__() got an unexpected keyword argument",
	), pythonRecipe, []Cause{causeOldPython}},
	{anyOf(
		`Protocol message Agent… has no "…" field`, `Protocol message Part has no "…" field`,
		`Protocol message Message has no "…" field`, `Protocol message Task… has no "…" field`,
		`Protocol message SendMessageRequest has no "…" field`, `Protocol message …SecurityScheme has no "…" field`,
		"'AgentCard' object has no attribute 'url'", "AttributeError: model_dump", `unknown enum label "user"`,
	), pythonRecipe, []Cause{
		{"Code for 0.3 builds or reads an object with the types of the Python SDK 1.x, which are protobuf messages.",
			`Use 1.0's fields in snake case, such as supported_interfaces for url. Or pin "a2a-sdk<1".`},
	}},
	{anyOf(
		"No module named 'a2a.helpers'", "No module named 'a2a.server.routes'", "No module named 'a2a.compat'",
		"No module named 'a2a.types.a2a_pb2'", "cannot import name 'create_client' from 'a2a",
		"cannot import name 'StreamResponse' from 'a2a", "has no attribute 'TASK_STATE_", "has no attribute 'ROLE_USER",
		"has no attribute 'supported_interfaces'",
	), pythonRecipe, []Cause{causeNewPython}},
	{anyOf("cannot import name … from 'a2a", "module 'a2a…' has no attribute"), pythonRecipe,
		[]Cause{causeOldPython, causeNewPython}},
	{anyOf(
		"object has no attribute 'contextId'", "object has no attribute 'taskId'",
		"object has no attribute 'messageId'", "'AgentCard' object has no attribute 'defaultInputModes'",
	), "", []Cause{
		{"The code uses the camel case names of early Python SDKs.", "Use snake case, as in context_id."},
	}},
	{anyOf("FieldDescriptor' object has no attribute 'label'"), "", []Cause{
		{"protobuf 7 removed this attribute, which early 1.x releases of the Python SDK read.",
			`Upgrade a2a-sdk, or pin "protobuf<7".`},
	}},
	{anyOf("FieldDescriptor' object has no attribute 'is_repeated'"), "", []Cause{causeOldProtobuf}},
	{anyOf("A2A requires Python 3.10"), "", []Cause{causeOldInterpreter}},
	{anyOf("No matching distribution found for a2a-sdk", "Failed to download `a2a-sdk"), "", []Cause{
		{"The package index cannot be reached, or lacks the version or the file that is pinned.",
			"Check the index, and renew the pin or the lock file."},
		causeOldInterpreter,
	}},
	{anyOf("Protobuf Gencode/Runtime"), "", []Cause{causeOldProtobuf}},
	{anyOf("No module named 'a2a", "'a2a' package not installed"), pythonRecipe, []Cause{
		{"The SDK is not installed here, or another package or a folder named a2a hides it.",
			"Install a2a-sdk, and remove or rename the other."},
		causeOldPython, causeNewPython,
	}},
	{anyOf(
		"Install with: 'pip install a2a-sdk[", "Install with one of: 'pip install a2a-sdk[",
		"optional dependencies, `a2a-sdk[",
	), "", []Cause{
		{"An optional part of the Python SDK is not installed.",
			`Install the extra that the error names, as in pip install "a2a-sdk[http-server]".`},
	}},
	{anyOf("Cannot find package '…' imported from …@a2a-js", "Cannot find module '…' Require stack: …@a2a-js"), "",
		[]Cause{
			{"The JS SDK leaves express, gRPC, protobuf and database packages to the program that uses them.",
				"Install the package that the error names."},
		}},
	{anyOf(
		"@a2a-js/sdk… does not provide an export named", "@a2a-js/sdk… has no exported member",
		"is not defined by \"exports\" in …@a2a-js", "was not found in '@a2a-js", "Cannot find module '@a2a-js",
		"is not exported from '@a2a-js", "A2AClient is not a constructor", "A2AExpressApp is not a constructor",
		"does not exist in type 'AgentCard'", "does not exist on type 'AgentCard'", "not assignable to type 'Role'",
		"not assignable to type 'TaskState'", "not assignable to parameter of type 'AgentExecutionEvent'",
		"Cannot find package '@a2a-js", "Cannot read properties of undefined (reading 'fromCardUrl')",
	), "cardscope explain js shows a server for 1.x.", []Cause{
		{"The code is for another generation of @a2a-js/sdk. 1.x has no A2AClient or A2AExpressApp, and has new types.",
			"Pin the version that the code was written for, or move to ClientFactory and the Express handlers."},
		{"The SDK is not installed, or the name is under another path, such as /client or /server/express.",
			"Install it, and correct the import."},
	}},
	{anyOf(
		"undefined: a2a", "in struct literal of type a2a.", "undefined (type …a2a.", "does not implement a2asrv.",
		"does not contain package github.com/a2aproject/a2a-go", "provides package github.com/a2aproject/a2a-go",
		"cannot use … as …a2a.… value",
	), "cardscope explain go shows a server for v2.", []Cause{
		{"The code is for another generation of a2a-go, or mixes the two. The module for 1.0 ends in /v2, " +
			"and has other types for cards, parts and executors.",
			"Import one of the two everywhere, and run go mod tidy."},
	}},
	{anyOf(
		"package io.a2a… does not exist", "package org.a2aproject… does not exist", "NoClassDefFoundError: io/a2a",
		"NoClassDefFoundError: org/a2aproject", "ClassNotFoundException: io.a2a",
		"ClassNotFoundException: org.a2aproject", "import io.a2a… cannot be",
	), byDependencyTree, []Cause{
		{"The code and the Java SDK are of different generations. 1.x renamed io.a2a to org.a2aproject.sdk.",
			"Change the imports and the group id together, and keep every artifact at one version."},
		causeMixedJava,
	}},
	{anyOf("NoSuchMethodError: …io.a2a", "NoSuchMethodError: …org.a2aproject"), byDependencyTree,
		[]Cause{causeMixedJava}},
	{anyOf("No client available for", "Missing required TransportConfig for"), "", []Cause{
		{"The Java client lacks the transport that the card offers.",
			"Add that transport's artifact, and pass it to withTransport."},
	}},
	{anyOf(
		"namespace name 'TaskManager' could not", "namespace name 'ITaskManager' could not",
		"namespace name 'AgentMessage' could not", "namespace name 'TextPart' could not",
		"namespace name 'MessageSendParams' could not", "'AgentCard' does not contain a definition for",
		"Could not load type 'A2A.", "MissingMethodException: Method not found: …A2A.",
	), "cardscope explain dotnet shows a server for 1.x.", []Cause{
		{"The code, or a package that it uses, is for another generation of the .NET SDK.",
			"Pin the version of A2A that it was built for, or port it."},
	}},
}

const byDependencyTree = "mvn dependency:tree tells which versions are in use."

const pythonRecipe = "pip show a2a-sdk tells which version is installed, and cardscope explain python shows a server " +
	"for 1.x."

var (
	causeOldPython = Cause{
		Why: "Code for an older Python SDK runs on a newer one that lacks this, as when code for 0.3 runs on 1.x.",
		Fix: `Pin the version that you or your framework wrote for, as in "a2a-sdk<1", or port the code.`,
	}
	causeOldInterpreter = Cause{
		Why: "Python is older than 3.10, which the SDK needs.",
		Fix: "Use a newer Python.",
	}
	causeOldProtobuf = Cause{
		Why: "The SDK was made for a newer protobuf than the one that is installed.",
		Fix: "Upgrade protobuf, at least to any gencode version in the error, or pin an older SDK.",
	}
	causeMixedJava = Cause{
		Why: "A framework or an artifact was built for another release of the Java SDK than the one in use.",
		Fix: "Keep every artifact of the SDK at the version that the framework was built for.",
	}
	causeNewPython = Cause{
		Why: "The code is for a newer Python SDK than the one that is installed.",
		Fix: "Upgrade a2a-sdk, and look for a dependency that holds it back.",
	}
)
