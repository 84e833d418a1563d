package walk

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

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
		case "it":
			if lex.ContainsAny("/"+folder, "/src/it/java/", "/src/it/kotlin/", "/src/it/scala/", "/src/it/resources/") {
				return true
			}
		case "spec", "specs":
			mayDescribeAPI := lex.EndsWith(name, ".yaml", ".yml", ".json", ".proto")
			if !mayDescribeAPI || lex.ContainsAny(folder, "support/", "fixture", "cassette") {
				return true
			}
		case "tests", "__tests__", "__test__", "testdata", "test-data", "test_data", "__fixtures__", "__mocks__",
			"mocks", "__snapshots__", "e2e", "cypress", "playwright", "testutil", "testutils", "test-utils",
			"test_utils", "testhelpers", "testfixtures", "step_definitions", "unittests", "test-environments",
			"test-support", "test_support", "test-helpers", "test_helpers", "test-fixtures", "test-resources",
			"test-files", "test_files", "testfiles", "benches", "apitests", "e2etests", "webtests", "integrationtests",
			"tests_e2e", "tests-e2e", "e2e_tests", "e2e-tests":
			return true
		default:
			isSourceSet := lex.EndsWith(part, "Test") && strings.Contains(folder, "src/"+part+"/") && part[0] >= 'a'
			isTestProject := lex.EndsWith(lower,
				".tests", ".test", "-tests", "_tests", "-e2e", ".specs", ".benchmark", ".benchmarks")
			if isSourceSet || isTestProject || lex.EndsWith(part, "Tests") {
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
	extension = strings.ToLower(extension)
	return fact.ByEnding(extension).Traits().Tests.Match(folder, stem, extension) || extension == ".bats"
}

// isTestSettings names the settings that only a test run reads.
func isTestSettings(name string) bool {
	if strings.HasPrefix(name, "phpunit.") ||
		lex.ContainsAny(name, "cypress.config.", "playwright.config.", "jest.config.", "vitest.config.") {
		return true
	}
	if strings.HasSuffix(name, ".env") && lex.ContainsAny("/"+name, "/test.", "/test_", "/test-") {
		return true
	}
	isSettings := lex.ContainsAny(name, ".env", "compose", "application", "appsettings")
	return isSettings && !lex.EndsWith(name, ".java", ".kt", ".cs") &&
		lex.ContainsAny(name+".", ".test.", "-test.", ".testing.", ".e2e.", ".cypress.")
}
