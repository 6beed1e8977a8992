// Found before the toolchain's own Foundation, which knows nothing of Objective-C.
@_exported import Foundation
@_exported import ObjectiveC
