import java.util.Arrays;

/** Calls a checker's own main method: the first argument names its class, the rest are its own. */
public final class Stock {
    private Stock() {
    }

    public static void main(String[] arguments) throws Exception {
        Confinement.keepToLoopback();
        Object own = Arrays.copyOfRange(arguments, 1, arguments.length);
        Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, own);
    }
}
