// Lists or runs the tests, as internal/testrun asks through MIXED_TEST_MODE.
import Foundation
import XCTest

#if canImport(Testing)
  import Testing
#endif

private let mode = ProcessInfo.processInfo.environment["MIXED_TEST_MODE"]
private let folder = ProcessInfo.processInfo.environment["MIXED_TEST_FOLDER"] ?? "."

private func selected() -> [String] {
  (try? String(contentsOfFile: folder + "/selected", encoding: .utf8))?.components(separatedBy: "\n") ?? []
}

private func runSwiftTesting(_ arguments: [String: Any]) -> Never {
  #if canImport(Testing)
    Task {
      let data = try! JSONSerialization.data(withJSONObject: arguments)
      let decoded = try! JSONDecoder().decode(__CommandLineArguments_v0.self, from: data)
      let status: CInt = await __swiftPMEntryPoint(passing: decoded)
      // This status says that it has no test, which is so wherever all are XCTest's.
      exit(mode == "list" && status == EX_UNAVAILABLE ? 0 : status)
    }
    dispatchMain()
  #else
    exit(0)
  #endif
}

/// Returns only if XCTest is to run.
private func handleMode(listing names: () -> [String]) {
  if mode == "list" {
    for name in names() { print("mixed-test: case", name) }
    print("mixed-test: testing")
    fflush(nil)
    runSwiftTesting(["listTests": true])
  } else if mode == "testing" {
    runSwiftTesting(["filter": selected(), "xunitOutput": folder + "/testing.xml"])
  }
}

#if canImport(ObjectiveC)
  private func names(in test: XCTest) -> [String] {
    if let suite = test as? XCTestSuite { return suite.tests.flatMap(names) }
    let method = test.name.components(separatedBy: " ").last!.dropLast()
    return [NSStringFromClass(type(of: test)) + "/" + method]
  }

  /// The bundle's principal class, which xctest makes before it runs a test.
  @objc(MixedTestRunner) final class Runner: NSObject {
    override init() {
      super.init()
      handleMode { names(in: XCTestSuite.default) }
    }
  }
#else
  struct DiscoveredCase {
    let type: XCTestCase.Type
    let method: String
    let body: XCTestCaseClosure
    var name: String { String(reflecting: type) + "/" + method }
  }

  func discover<T: XCTestCase>(_ name: String, method: ((T) -> () throws -> Void)?) -> [DiscoveredCase] {
    [DiscoveredCase(type: T.self, method: name) { try method!($0 as! T)() }]
  }

  func discover<T: XCTestCase>(_ name: String, asyncMethod: ((T) -> () async throws -> Void)?) -> [DiscoveredCase] {
    discover(name, method: asyncTest(asyncMethod!))
  }

  // These take the classes that are not test cases.
  @_disfavoredOverload func discover(_ name: String, method: Any?) -> [DiscoveredCase] { [] }
  @_disfavoredOverload func discover(_ name: String, asyncMethod: Any?) -> [DiscoveredCase] { [] }

  @main enum Runner {
    static func main() {
      let cases = discoveredCases()
      handleMode { cases.map(\.name) }
      // What a test printed must not be lost if a later one crashes.
      setvbuf(stdout, nil, _IOLBF, 0)
      let wanted = Set(selected())
      var entries: [XCTestCaseEntry] = []
      for one in cases where mode == nil || wanted.contains(one.name) {
        if entries.last?.testCaseClass != one.type { entries.append((one.type, [])) }
        entries[entries.count - 1].allTests.append((one.method, one.body))
      }
      exit(XCTMain(entries, arguments: [CommandLine.arguments[0]]) as Int32)
    }
  }
#endif
