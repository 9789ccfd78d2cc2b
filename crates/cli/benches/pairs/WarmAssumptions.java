import java.util.Arrays;
import tlc2.tool.impl.FastTool;
import tlc2.util.FP64;
import util.SimpleFilenameToStream;

/** Prints the fewest seconds that TLC takes for a module's assumptions, which it loads only once. */
public final class WarmAssumptions {
    private static final long NANOSECONDS = 12_000_000_000L;
    private static final int LEAST_PASSES = 8;

    private WarmAssumptions() {
    }

    public static void main(String[] arguments) {
        FP64.Init(0);
        var tool = new FastTool(arguments[0], arguments[0], new SimpleFilenameToStream());
        long end = System.nanoTime() + NANOSECONDS;
        long fewest = Long.MAX_VALUE;
        for (int pass = 0; pass < LEAST_PASSES || System.nanoTime() < end; pass++) {
            long start = System.nanoTime();
            if (!Arrays.stream(tool.getAssumptions()).allMatch(tool::isValid)) {
                throw new IllegalStateException("an assumption is false");
            }
            fewest = Math.min(fewest, System.nanoTime() - start);
        }
        System.out.println(fewest / 1e9);
    }
}
