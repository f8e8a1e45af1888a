import SliderSubcommands
import SliderSystem

exit(Program.run().rawValue)
