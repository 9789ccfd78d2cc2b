/** Runs one Apalache command for each line of input, and ends its output with a line "@done". */
public final class ApalacheWorker {
    private ApalacheWorker() {
    }

    public static void main(String[] arguments) throws Exception {
        var requests = Confinement.enter();
        var run = Class.forName("at.forsyte.apalache.tla.Tool").getMethod("run", String[].class);
        System.out.println("@ready");
        while (true) {
            run.invoke(null, (Object) requests.take().split(" "));
            System.out.println("\n@done");
        }
    }
}
