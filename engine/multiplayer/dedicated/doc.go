// Package dedicated is a server with no player of its own, which runs many rooms of one game on one port.
//
//	func main() {
//		o := dedicated.Options{Setup: game.Setup}
//		o.Flags(flag.CommandLine)
//		flag.Parse()
//		if err := dedicated.Run(o); err != nil {
//			log.Fatal(err)
//		}
//	}
//
// Built with CGO_ENABLED=0 and the tag nogpu, that is a static binary.
package dedicated
