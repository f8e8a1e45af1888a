import SliderControl
import SliderSystem

exit(Program.run(Array(CommandLine.arguments.dropFirst())).rawValue)
