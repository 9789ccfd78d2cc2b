import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import tla2sany.semantic.ExprOrOpArgNode;
import tla2sany.semantic.OpApplNode;
import tlc2.tool.TLCState;
import tlc2.tool.impl.FastTool;
import tlc2.util.Context;
import tlc2.util.FP64;
import tlc2.value.IValue;
import util.SimpleFilenameToStream;
import util.ToolIO;
import util.UniqueString;

/**
 * Loads the module that each line of input names. Its "invariant" is a tuple of a variable, which
 * keeps TLC from evaluating it while it loads, and the entries. Each of those is a tuple too: an
 * expression, its expected value, and then each variable that it reads with its value.
 * The reply is "@rejected ...", or "@loaded" and one "@value ..." or "@error ..." for each entry.
 */
public final class TlcWorker {
    private static final PrintStream REPLIES = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    private static final String PROGRESS = "(?m)^(Parsing (file|module)|Semantic processing|Linting).*";

    private TlcWorker() {
    }

    public static void main(String[] arguments) throws Exception {
        var requests = Confinement.enter();
        var resolver = new SimpleFilenameToStream();
        FP64.Init(0);
        ToolIO.setMode(ToolIO.TOOL);
        reply("ready");
        while (true) {
            String module = requests.take();
            forgetLastModule();
            FastTool tool;
            try {
                tool = new FastTool(module, module, resolver);
            } catch (RuntimeException | StackOverflowError failure) {
                String messages = String.join("\n", ToolIO.getAllMessages());
                reply("rejected " + failure + " " + messages.replaceAll(PROGRESS, ""));
                continue;
            }
            reply("loaded");
            var entries = ((OpApplNode) tool.getInvariants()[0].pred).getArgs();
            for (int i = 1; i < entries.length; i++) {
                reply(answer(tool, ((OpApplNode) entries[i]).getArgs()));
            }
        }
    }

    /** Does what TLC does with an initial state: computes it, fingerprints it, and checks it. */
    private static String answer(FastTool tool, ExprOrOpArgNode[] entry) {
        try {
            TLCState state = TLCState.Empty.createEmpty();
            for (int i = 2; i < entry.length; i += 2) {
                var variable = ((OpApplNode) entry[i]).getOperator().getName();
                state.bind(variable, tool.eval(entry[i + 1], Context.Empty, state));
            }
            IValue value = tool.eval(entry[0], Context.Empty, state);
            value.deepNormalize();
            value.fingerPrint(0);
            return "value " + value.equals(tool.eval(entry[1], Context.Empty, state)) + " " + value;
        } catch (RuntimeException | StackOverflowError failure) {
            return "error " + failure;
        }
    }

    /** Every name remembers its slot in the last module, where another name may now belong. */
    private static void forgetLastModule() throws ReflectiveOperationException {
        Field table = UniqueString.internTbl.getClass().getDeclaredField("table");
        table.setAccessible(true);
        Arrays.stream((UniqueString[]) table.get(UniqueString.internTbl))
            .filter(name -> name != null)
            .forEach(name -> name.setLoc(-1));
        UniqueString.setVariableCount(0);
        ToolIO.reset();
    }

    private static void reply(String text) {
        REPLIES.println("@" + text.replace('\n', ' ').replace('\r', ' '));
    }
}
