package platform

import (
	"path"
	"strings"
)

// These tables tell an SDK's import from a missing dependency. They are not the build's module
// graph, which comes from the compiler, and the directive mixed_sdk_module adds to them.

const notWatch = Apple &^ WatchOS

var libraryModules = index(map[Set]string{
	All: `Swift _Concurrency _StringProcessing _Differentiation Cxx CxxStdlib Dispatch Distributed Observation RegexBuilder
		SwiftShims Synchronization Testing
		SwiftBasicFormat SwiftCompilerPlugin SwiftDiagnostics SwiftOperators SwiftParser SwiftParserDiagnostics SwiftSyntax SwiftSyntaxBuilder
		SwiftSyntaxMacroExpansion SwiftSyntaxMacros`,
	Linux: `Glibc FoundationEssentials FoundationInternationalization FoundationNetworking FoundationXML CDispatch`,
	Apple: `AppleArchive CommonCrypto Compression Darwin MachO ObjectiveC SQLite3 System XPC asl dnssd libkern libxml2 notify os simd zlib
		_SwiftData_SwiftUI _MapKit_SwiftUI _AVKit_SwiftUI _StoreKit_SwiftUI _PhotosUI_SwiftUI`,
	MacOS: `EndpointSecurity`,
})

var frameworks = index(map[Set]string{
	All: `CoreFoundation Foundation XCTest`,
	Apple: `AVFAudio AVFoundation AVKit Accelerate Accessibility AppIntents AuthenticationServices CFNetwork Charts CloudKit Combine
		CoreAudio CoreAudioTypes CoreBluetooth CoreData CoreGraphics CoreLocation CoreML CoreMedia CoreServices CoreText
		CoreTransferable CoreVideo CryptoKit CryptoTokenKit DeveloperToolsSupport DeviceCheck GameKit ImageIO Intents MapKit
		MediaPlayer MusicKit NaturalLanguage Network NetworkExtension OSLog SceneKit Security ShazamKit SoundAnalysis Spatial
		SpriteKit StoreKit SwiftData SwiftUI Symbols TabularData TipKit UniformTypeIdentifiers UserNotifications WeatherKit XCUIAutomation`,
	notWatch: `AdSupport AppTrackingTransparency AudioToolbox AudioUnit BackgroundTasks CoreHaptics CoreImage CoreMIDI CoreSpotlight
		ExternalAccessory GLKit GameController GameplayKit GroupActivities IOSurface JavaScriptCore LinkPresentation
		MediaAccessibility MediaToolbox Metal MetalKit MetalPerformanceShaders MetalPerformanceShadersGraph MetricKit ModelIO
		MultipeerConnectivity OpenAL Photos PhotosUI QuartzCore RealityKit ReplayKit SharedWithYou SystemConfiguration
		VideoSubscriberAccount VideoToolbox Vision`,
	Apple &^ MacOS: `HomeKit MobileCoreServices UIKit`,
	Apple &^ TVOS:  `CallKit Contacts CoreMotion EventKit HealthKit LocalAuthentication PassKit PushKit WidgetKit`,
	IOS | MacOS | VisionOS: `Accounts AdServices ClassKit ContactsUI CoreAudioKit CoreTelephony FileProvider FileProviderUI GSS IOKit IntentsUI
		NotificationCenter PDFKit PencilKit QuickLook QuickLookThumbnailing SafariServices ScreenTime Social Speech Translation
		UserNotificationsUI VisionKit WebKit AddressBook`,
	IOS | VisionOS: `ARKit ActivityKit AddressBookUI AppClip AssetsLibrary CarPlay CoreLocationUI CoreNFC DeviceActivity EventKitUI
		FamilyControls HealthKitUI IdentityLookup ManagedSettings MessageUI Messages NearbyInteraction RoomPlan SensorKit iAd`,
	IOS | TVOS:    `OpenGLES`,
	IOS | WatchOS: `ClockKit WatchConnectivity`,
	MacOS: `AppKit ApplicationServices Automator Carbon Cocoa ColorSync CoreMediaIO CoreWLAN DiskArbitration DriverKit FinderSync Hypervisor
		IOBluetooth InputMethodKit Kernel OSAKit OpenCL OpenDirectory OpenGL PreferencePanes Quartz QuickLookUI ScreenCaptureKit ScreenSaver
		ScriptingBridge SecurityFoundation SecurityInterface ServiceManagement SystemExtensions Virtualization`,
	TVOS:    `TVMLKit TVServices TVUIKit`,
	WatchOS: `WatchKit`,
})

// Headers, and folders of headers, of the C library.
var systemHeaders = index(map[Set]string{
	All: `aio alloca assert complex cpuid ctype cxxabi dirent dlfcn err errno execinfo fcntl fenv float fnmatch fts ftw getopt glob grp iconv
		ifaddrs inttypes iso646 langinfo libgen limits locale math memory netdb paths poll pthread pwd regex resolv sched search semaphore
		setjmp signal spawn stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string strings sysexits syslog termios
		tgmath time uchar ucontext unistd unwind utime utmpx wchar wctype wordexp arm_neon emmintrin immintrin nmmintrin smmintrin tmmintrin
		wmmintrin x86intrin xmmintrin Block bzlib sqlite3 zlib arpa/ dispatch/ pthread/ net/ netinet/ objc/ sanitizer/ sys/ uuid/`,
	Linux: `byteswap elf endian features link malloc pty threads asm/ bits/ linux/ GNUstepBase/`,
	Apple: `Availability AvailabilityMacros AssertMacros MacTypes TargetConditionals asl compression copyfile crt_externs dns_sd libproc notify
		notify_keys ptrauth removefile sandbox util xlocale CommonCrypto/ bsm/ libkern/ libxml/ mach/ mach-o/ machine/ malloc/ netinet6/ os/ simd/ xpc/`,
})

// The system headers that Apple's SDKs put in a module that Foundation does not import.
var headerModules = map[string]string{
	"CommonCrypto/": "CommonCrypto", "asl": "asl", "compression": "Compression", "dns_sd": "dnssd", "libkern/": "libkern", "libxml/": "libxml2",
	"mach-o/": "MachO", "notify": "notify", "notify_keys": "notify", "os/": "os", "simd/": "simd", "sqlite3": "SQLite3", "xpc/": "XPC", "zlib": "zlib",
}

// The system headers whose code is outside the C library.
var headerLibraries = map[string]string{"bzlib": "bz2", "sqlite3": "sqlite3", "zlib": "z"}

func index(lists map[Set]string) map[string]Set {
	table := map[string]Set{}
	for on, names := range lists {
		for name := range strings.FieldsSeq(names) {
			table[name] = on
		}
	}
	return table
}

// Module returns where the SDK has a module.
func Module(name string) Set { return libraryModules[name] | frameworks[name] }

// IsFramework reports whether a module is a framework on Apple platforms.
func IsFramework(name string) bool { return frameworks[name] != 0 }

// Implicit reports whether Swift imports a module without being told.
func Implicit(name string) bool {
	return name == "Swift" || name == "_Concurrency" || name == "_StringProcessing" || name == "SwiftShims"
}

// A Header is what an SDK's header needs.
type Header struct {
	On              Set
	Module, Library string
}

// SystemHeader describes the operand of an include. On is empty unless an SDK has it.
func SystemHeader(name string) Header {
	folder, _, nested := strings.Cut(name, "/")
	key := strings.TrimSuffix(name, ".h")
	switch {
	case nested && systemHeaders[folder+"/"] == 0:
		return Header{On: Module(folder), Module: folder}
	case nested:
		key = folder + "/"
	case path.Ext(name) == "": // The C++ library's.
		return Header{On: All}
	}
	return Header{systemHeaders[key], headerModules[key], headerLibraries[key]}
}
