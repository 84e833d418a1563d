package walk

import (
	"path"
	"slices"
	"strings"
)

func endsWith(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// IsTest tells by its path whether a file is a test or a fixture.
func IsTest(file string) bool {
	folder, name := path.Split(file)
	// Below src/main, "test" is a package and LabTest a class like any other.
	if before, _, ok := strings.Cut("/"+folder, "/src/main/"); ok {
		return inTestFolder(before, name)
	}
	return inTestFolder(folder, name) || isTestName(folder, name)
}

func inTestFolder(folder, name string) bool {
	for part := range strings.SplitSeq(folder, "/") {
		switch lower := strings.ToLower(part); lower {
		case "test", "testing", "fixtures":
			if !isRouteFile(folder, name) {
				return true
			}
		case "spec", "specs":
			mayDescribeAPI := endsWith(name, ".yaml", ".yml", ".json", ".proto")
			if !mayDescribeAPI || contains(folder, "support/", "fixture", "cassette") {
				return true
			}
		case "tests", "__tests__", "__test__", "testdata", "test-data", "test_data", "__fixtures__", "__mocks__",
			"mocks", "__snapshots__", "e2e", "cypress", "playwright", "testutil", "testutils", "test-utils",
			"test_utils", "testhelpers", "testfixtures", "step_definitions", "unittests", "test-environments",
			"test-support", "test_support", "test-helpers", "test_helpers", "test-fixtures", "test-resources",
			"test-files", "test_files", "testfiles", "benches", "apitests", "e2etests", "webtests", "integrationtests":
			return true
		default:
			isSourceSet := endsWith(part, "Test") && strings.Contains(folder, "src/"+part+"/") && part[0] >= 'a'
			if isSourceSet || endsWith(part, "Tests") ||
				endsWith(lower, ".tests", ".test", "-tests", "_tests", "-e2e", ".specs", ".benchmark", ".benchmarks") {
				return true
			}
		}
	}
	return false
}

// isRouteFile recognises app/api/hooks/test/route.ts, where "test" is a part of a URL.
func isRouteFile(folder, name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	inAppRouter := strings.Contains("/"+folder, "/app/") && !strings.HasPrefix(folder, "test")
	return (stem == "route" || stem == "page") && inAppRouter || strings.HasPrefix(name, "+")
}

func isTestName(folder, name string) bool {
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if isTestSettings(strings.ToLower(name)) {
		return true
	}
	switch strings.ToLower(extension) {
	case ".py":
		return strings.HasPrefix(stem, "test_") || endsWith(stem, "_test", "_tests") ||
			stem == "tests" || stem == "conftest"
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return endsWith(stem, ".test", ".spec", ".cy", ".e2e", "-spec", ".stories", ".story", ".mock") ||
			endsWith(stem, ".fixture", "_test") || stem == "setupTests" || stem == "test"
	case ".java", ".kt", ".scala", ".groovy", ".swift":
		return endsWith(stem, "Test", "Tests", "TestCase")
	case ".cs":
		return endsWith(stem, "Tests")
	case ".php":
		return endsWith(stem, "Test") && !strings.Contains(folder, "Models/") && !strings.Contains(folder, "Entity/")
	case ".rs":
		return stem == "tests" || stem == "test" || strings.HasPrefix(stem, "test_") ||
			endsWith(stem, "_test", "_tests")
	case ".rb":
		return endsWith(stem, "_test", "_spec") && !strings.Contains("/"+folder, "/app/") &&
			!strings.Contains(folder, "db/migrate/")
	case ".go", ".exs", ".dart", ".sh", ".c", ".cc", ".cpp", ".clj", ".lua":
		return endsWith(stem, "_test")
	}
	return extension == ".bats"
}

// isTestSettings names the settings that only a test run reads.
func isTestSettings(name string) bool {
	if strings.HasPrefix(name, "phpunit.") ||
		contains(name, "cypress.config.", "playwright.config.", "jest.config.", "vitest.config.") {
		return true
	}
	if strings.HasSuffix(name, ".env") && contains("/"+name, "/test.", "/test_", "/test-") {
		return true
	}
	isSettings := contains(name, ".env", "compose", "application", "appsettings")
	return isSettings && !endsWith(name, ".java", ".kt", ".cs") &&
		contains(name+".", ".test.", "-test.", ".testing.", ".e2e.", ".cypress.")
}

func contains(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
