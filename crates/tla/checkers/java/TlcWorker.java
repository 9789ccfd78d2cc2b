import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import tla2sany.semantic.ExprOrOpArgNode;
import tla2sany.semantic.OpApplNode;
import tlc2.TLC;
import tlc2.TLCGlobals;
import tlc2.output.EC;
import tlc2.tool.Action;
import tlc2.tool.TLCState;
import tlc2.tool.impl.FastTool;
import tlc2.tool.liveness.LiveWorker;
import tlc2.util.Context;
import tlc2.util.FP64;
import tlc2.value.IValue;
import util.FilenameToStream;
import util.SimpleFilenameToStream;
import util.ToolIO;
import util.UniqueString;

/**
 * Takes one request a line. After "run" come the arguments of a whole run of TLC; the reply is all
 * that it prints, and "@done" with its exit status.
 *
 * <p>Any other line names a module whose "action" is a tuple of a variable, which keeps TLC from
 * evaluating it while it loads, and the entries. Each of those is a tuple too: an expression or an
 * action on `result`, its expected value, and then each variable that it reads with its value.
 * The reply is "@rejected ...", or "@loaded" and one "@value ..." or "@error ..." for each entry.
 */
public final class TlcWorker {
    private static final PrintStream REPLIES = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    private static final String PROGRESS = "(?m)^(Parsing (file|module)|Semantic processing|Linting).*";
    private static final int ACTION_LEVEL = 2;

    private TlcWorker() {
    }

    public static void main(String[] arguments) throws Exception {
        var requests = Confinement.enter();
        SanyTrace.skip();
        var resolver = rememberingResolver();
        ToolIO.setMode(ToolIO.TOOL);
        reply("ready");
        while (true) {
            String[] words = requests.take().split(" ");
            forgetLastModule();
            if (words[0].equals("run")) {
                run(Arrays.copyOfRange(words, 1, words.length), resolver);
            } else {
                evaluate(words[0], resolver);
            }
        }
    }

    private static void run(String[] arguments, FilenameToStream resolver) {
        var tlc = new TLC();
        int status = 1;
        if (tlc.handleParameters(arguments)) {
            tlc.setResolver(resolver);
            status = EC.ExitStatus.errorConstantToExitStatus(tlc.process());
        }
        REPLIES.println(String.join("\n", ToolIO.getAllMessages()));
        reply("done " + status);
    }

    private static void evaluate(String module, FilenameToStream resolver) {
        FP64.Init(0);
        FastTool tool;
        try {
            tool = new FastTool(module, module, resolver);
        } catch (RuntimeException | StackOverflowError failure) {
            String messages = String.join("\n", ToolIO.getAllMessages());
            reply("rejected " + failure + " " + messages.replaceAll(PROGRESS, ""));
            return;
        }
        reply("loaded");
        var entries = ((OpApplNode) tool.getActions()[0].pred).getArgs();
        for (int i = 1; i < entries.length; i++) {
            reply(answer(tool, ((OpApplNode) entries[i]).getArgs()));
        }
    }

    /** Does what TLC does with a new state: computes it, fingerprints it, and checks it. */
    private static String answer(FastTool tool, ExprOrOpArgNode[] entry) {
        try {
            TLCState state = TLCState.Empty.createEmpty();
            for (int i = 2; i < entry.length; i += 2) {
                var variable = ((OpApplNode) entry[i]).getOperator().getName();
                state.bind(variable, tool.eval(entry[i + 1], Context.Empty, state));
            }
            IValue value;
            if (entry[0].getLevel() == ACTION_LEVEL) {
                var next = tool.getNextStates(new Action(entry[0], Context.Empty), state);
                if (next.size() == 0) {
                    return "vacuous";
                }
                value = next.elementAt(0).lookup("result");
            } else {
                value = tool.eval(entry[0], Context.Empty, state);
            }
            value.deepNormalize();
            value.fingerPrint(0);
            return "value " + value.equals(tool.eval(entry[1], Context.Empty, state)) + " " + value;
        } catch (RuntimeException | StackOverflowError failure) {
            return "error " + failure;
        }
    }

    /** Every name remembers its slot in the last module, where another name may now belong. */
    private static void forgetLastModule() throws ReflectiveOperationException {
        Field table = accessible(UniqueString.internTbl.getClass(), "table");
        Arrays.stream((UniqueString[]) table.get(UniqueString.internTbl))
            .filter(name -> name != null)
            .forEach(name -> name.setLoc(-1));
        UniqueString.setVariableCount(0);
        accessible(LiveWorker.class, "errFoundByThread").set(null, -1);
        TLCGlobals.mainChecker = null;
        ToolIO.reset();
    }

    private static Field accessible(Class<?> owner, String name) throws ReflectiveOperationException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static void reply(String text) {
        REPLIES.println("@" + text.replace('\n', ' ').replace('\r', ' '));
    }

    /** TLC's own copies a module out of its jar each time that it is asked for it. */
    private static FilenameToStream rememberingResolver() {
        var resolver = new SimpleFilenameToStream();
        var answers = new HashMap<String, Object>();
        InvocationHandler remember = (proxy, method, arguments) -> {
            String question = method + Arrays.toString(arguments);
            if (!answers.containsKey(question)) {
                answers.put(question, method.invoke(resolver, arguments));
            }
            return answers.get(question);
        };
        Class<?>[] interfaces = {FilenameToStream.class};
        ClassLoader loader = FilenameToStream.class.getClassLoader();
        return (FilenameToStream) Proxy.newProxyInstance(loader, interfaces, remember);
    }
}
