"""The tests share one kernel, so each declares the names that it uses."""

import subprocess

import pytest
from kernels import SECONDS, started_kernel


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    with started_kernel(tmp_path_factory.mktemp("kernel")) as started:
        started.run("import java.util.function.*;")
        yield started


def test_a_result_outlives_the_edit_of_its_scenario(kernel):
    reward = 'Experiment.on(band).seeds(3).slots(2000).run(aloha()).interval("aloha", "reward").mean()'
    two = kernel.run("var band = Band.markov(6).users(2);", f"var was = {reward};", "was")
    assert kernel.run("var band = Band.markov(6).users(5);", "was") == two != kernel.run(reward)
    assert kernel.run('var band = "none";', "was") == two and float(two) > 0


DECLARATIONS = {
    "var inferred = base + twice(base);": ("inferred", "9"),
    "final static long wide = base, second = wide + 1, row[] = {second, 2};": ("wide + second + row[0]", "11"),
    "int[] /* , */ line = {base}, grid[] = {{twice(base)}};": ("line[0] + grid[0][0]", "9"),
    'Map<String, List<? extends Number>> map = Map.of("=", List.of(base));': ('map.get("=")', "[3]"),
    "var captured = List.<Class<?>>of(int.class).get(base - 3);": ("captured.getName()", "int"),
    "var mixed = List.of(base, 0.5);": ("mixed.get(0).intValue()", "3"),
    'var either = base > 0 ? base : "none";': ("either", "3"),
    "var methods = List.of(dqn().hidden(base), dqn().hidden(2), aloha());": ("methods.get(2).name()", "aloha"),
    "var learners = List.of(dqn().hidden(base), ppo());": ("learners.get(1).name()", "ppo"),
    "var anonymous = new Object() { int field = twice(base); }; var alias = anonymous;": ("alias.field", "6"),
    "var boxed = new Box(base).size();": ("boxed", "3"),
    "var shapes = List.of(new Dot(base), new Dash(1));": ("shapes.get(0).size()", "3"),
    "IntUnaryOperator factorial = n -> n < 2 ? 1 : n * factorial.applyAsInt(n - 1);": ("factorial.applyAsInt(4)", "24"),
}


def test_every_kind_of_variable_outlives_every_kind_of_edit(kernel):
    kernel.run(
        "var base = 3; int twice(int n) { return 2 * n; } record Box(int size) {}",
        "interface Sized { int size(); } record Dot(int size) implements Sized {}",
        "record Dash(int size) implements Sized {}",
        *DECLARATIONS,
    )
    everything = "List.of(" + ", ".join(f'"" + ({use})' for use, _ in DECLARATIONS.values()) + ")"
    expected = "[" + ", ".join(value for _, value in DECLARATIONS.values()) + "]"
    for edit in (
        "var base = 4;",
        'var base = "four";',
        "double twice(int n) { return 0; }",
        "record Box(String name) {}",
        "import java.time.*;",
    ):
        assert kernel.run(edit, everything) == expected, edit


def test_a_variable_changes_only_when_its_own_initialiser_succeeds(kernel):
    assert kernel.run("var count = 1;", "var count = count + 1;", "long count = count + 1;", "count") == "3"
    assert "/ by zero" in kernel.error("long count = 1 / (count - 3);")
    assert "/ by zero" in kernel.error('var count = "" + 1 / (count - 3);')
    assert "incompatible types" in kernel.error("String count = 5;")
    kernel.run('long nap() { display("now"); try { Thread.sleep(99_000); } catch (Exception early) {} return 7; }')
    assert "Interrupted." in kernel.interrupted("var count = nap();")[-1]["evalue"]
    assert kernel.run("count") == "3"
    kernel.error("int never = 1 / (int) (count - 3);")
    assert "cannot find symbol" in kernel.error("never")
    assert "cannot find symbol" in kernel.error("int unborn = unborn + 1;")


def test_an_object_lasts_until_its_own_class_is_edited(kernel):
    counter = "class Counter { int total; int add() { return total += step(); } }"
    kernel.run("int step() { return 1; }", counter, "var counter = new Counter(); counter.add();")
    kernel.run("var counters = List.of(counter); int read() { return counter.total; }")
    assert kernel.run("int step() { return 10; }", "counter.add()") == "11"
    assert kernel.run("// The same again.\n" + counter, "import java.text.*;", "counter.add()") == "21"
    kernel.error('class Counter { int total = "slip"; }')
    assert kernel.run("counter.add()") == "31"

    kernel.run("class Counter { int total; }")
    for use, name in ("counter.total", "counter"), ("counters", "counters"), ("read()", "counter"):
        assert f"{name} lost its value when its class Counter was redefined" in kernel.error(use)
    assert kernel.run("var counter = new Counter();", "read()") == "0"


def test_a_class_that_is_run_again_starts_its_static_fields_again(kernel):
    settings = "class Settings { static int copy = knob; }"
    assert kernel.run("int knob = 1;", settings, "knob = 2;", settings, "Settings.copy") == "2"


def test_a_rejected_class_does_not_spoil_later_cells(kernel):
    kernel.error('class Slip { int n = "one"; }')
    assert kernel.run('var text = "abc";', "text.length()") == "3"
    assert kernel.run("class Slip { int n = 1; }", "new Slip().n") == "1"


def test_a_policy_follows_its_edited_helper_and_so_does_the_store(kernel):
    experiment = "Experiment.on(Band.markov(2)).seeds(1).slots(10)"
    reward = f'{experiment}.store(Path.of("runs")).run(mine).interval("mine", "reward").mean()'
    helper = "int choose(Observation seen) { return %s; }"
    kernel.run("var level = 0;", helper % "seen.silent()", 'var mine = policy("mine", seen -> choose(seen) + level);')
    assert float(kernel.run(reward)) == 0
    kernel.run(helper % "seen.idleCount() == 0 ? seen.silent() : seen.send(seen.idleChannel(0), 0)")
    assert float(kernel.run(reward)) > 0
    kernel.run("var level = 0.5;")
    assert "level has changed its type" in kernel.error(f"{experiment}.run(mine)")


def test_an_agent_never_runs_a_class_that_has_been_edited(kernel):
    own = "class Own implements Policy { public int act(Observation seen) { return %s; } }"
    agents = 'var own = List.of(agent("made", seat -> new Own()));'
    run = "Experiment.on(Band.markov(2)).seeds(1).slots(10).evalSlots(10).run(own).summary().rowCount()"
    assert kernel.run(own % "0", agents, own % "0", run) == "1"
    kernel.run(own % "seen.silent()")
    assert "made, seed 1: java.lang.IllegalStateException: Own was redefined" in kernel.error(run)
    kernel.run(own % "0")
    kernel.error(own % '"slip"')
    assert kernel.run(agents, run) == "1"


STALE = "was redefined, and this still uses it as it was"


def test_nothing_made_before_the_edit_of_a_class_runs_it_as_it_was(kernel):
    params = "class Params { static int level = %d; static final int FIXED = %d; static int get() { return %d; } }"
    uses = {
        "field": "() -> Params.level",
        "constant": "() -> Params.FIXED",
        "helper": "() -> Params.get()",
        "reference": "Params::get",
        "object": "new Copy()",
    }
    kernel.run(
        params % (1, 1, 1),
        "class Copy implements IntSupplier { int n = Params.FIXED; public int getAsInt() { return n; } }",
        "record Reader() implements IntSupplier { public int getAsInt() { return Params.FIXED; } }",
        *(f"IntSupplier {name} = {use};" for name, use in {**uses, "reader": "new Reader()"}.items()),
        params % (2, 2, 2),
    )
    for name in uses:
        assert STALE in kernel.error(f"{name}.getAsInt()"), name
    assert "IntSupplier field = () -> Params.level;" in kernel.error("field.getAsInt()")
    assert kernel.run("List.of(reader.getAsInt(), new Copy().getAsInt())") == "[2, 2]"


def test_an_own_system_follows_its_episode_and_refuses_once_it_is_edited_also_with_a_store(kernel):
    world = """record Toll(int fee) implements World { public Spaces spaces() { return Spaces.of(1, %d); }
        public Episode start(java.util.random.RandomGenerator random) { return new Trip(); } }"""
    episode = """class Trip implements World.Episode { public void writeState(int user, float[] into) {}
        public void step(int[] actions, double[] rewards) { rewards[0] = %d; } }"""
    experiment = 'var toll = Experiment.on((World) new Toll(1)).seeds(1).slots(9).evalSlots(9).store(Path.of("runs"));'
    reward = 'toll.run("random").interval("random", "reward").mean()'
    assert kernel.run(world % 2 + episode % 1, experiment, reward) == "1.0"
    assert kernel.run(episode % 7, reward) == "7.0"
    kernel.run(world % 3)
    assert kernel.error(reward) == f"BadInputException: Toll {STALE}. Run the cell that made it again."


def test_a_misspelt_name_is_an_error_at_its_line_and_the_working_class_stays(kernel):
    pair = """record Game(int prize) { Round start() { return new Round(this); } }
class Round { Game game; int won; Round(Game game) { this.game = game; }
    int twice(int bonus) { return 2 * bonus; }
    int play() { return won += game.prize() + %s; } }"""
    kernel.run(pair % "0", "var round = new Game(3).start(); IntSupplier play = round::play; round.play();")
    assert kernel.error(pair % "bonus").partition(", ")[2].splitlines() == [
        "line 4:",
        "      int play() { return won += game.prize() + bonus; } }",
        "                                                ^^^^^",
        "cannot find symbol",
        "  symbol:   variable bonus",
    ]
    assert kernel.run("play.getAsInt() + round.won") == "12"
    assert "symbol:   variable levl" in kernel.error("static int first() { return levl; }")


def test_a_definition_may_wait_for_a_later_one(kernel):
    assert kernel.run("int early() { return late; } int late = 4; early()") == "4"
    said = kernel.outputs("record Rules(int n) { int play() {\n return new Board(this).n; } }")
    assert "Rules cannot run until Board is declared." in "".join(output.get("text", "") for output in said)
    unmended = kernel.error('Contract.check(Band.markov(2), policy("p", seen -> new Rules(0).play()))')
    assert "line 2:" in unmended and "needs class Board" in unmended and "SPI" not in unmended
    assert kernel.run("class Board { int n; Board(Rules rules) { n = rules.n(); } }", "new Rules(5).play()") == "5"


def test_contract_check_gives_the_line_of_a_run_time_error(kernel):
    kernel.run("class Falls implements Policy {\n public int act(Observation seen) { return new int[] {0}[1]; } }")
    heading, frame, *_ = kernel.error('Contract.check(Band.markov(2), policy("falls", new Falls()))').splitlines()
    assert "falls" in heading and "IndexOutOfBounds" in heading
    assert frame.startswith("\tat cell [") and "], line 2: public int act" in frame


def test_a_cell_shows_arrays_and_no_display_id_or_stack_for_a_magic(kernel):
    assert kernel.run('display("shown");') == "shown"
    assert kernel.run("new float[][] {{0.5f}, {}, null}") == "[[0.5], [], null]"
    assert len(kernel.run("new int[5_000_000]")) == 1000
    assert kernel.error("%%time\n1") == "Undefined cell magic 'time'."


def test_a_silent_request_is_not_broadcast_or_counted(kernel):
    count = kernel.outputs("1")[1]["execution_count"]
    said = kernel.outputs('var quiet = 2; System.out.println("a"); display("b"); quiet', silent=True)
    assert said == [{"execution_state": "busy"}, {"execution_state": "idle"}]
    assert kernel.outputs("quiet")[2]["execution_count"] == count + 1


def test_an_error_or_interrupt_stops_the_cells_queued_behind_it(kernel):
    def statuses(*cells, interrupt=False, **options):
        requests = [kernel.client.execute(code, **options) for code in cells]
        if interrupt:
            while kernel.client.get_iopub_msg(timeout=SECONDS)["content"].get("data") != {"text/plain": "asleep"}:
                pass
            kernel.manager.interrupt_kernel()
        replies = {}
        while requests[-1] not in replies:
            reply = kernel.client.get_shell_msg(timeout=SECONDS)
            replies[reply["parent_header"]["msg_id"]] = reply["content"]["status"]
        return [replies[request] for request in requests]

    assert statuses("var stage = 1;", "slip", "stage = 2;", "stage = 3;") == ["ok", "error", "aborted", "aborted"]
    assert statuses('display("asleep"); Thread.sleep(99_000);', "stage = 4;", interrupt=True) == ["error", "aborted"]
    assert kernel.run("stage") == "1"
    assert statuses("slip", "stage = 5;", stop_on_error=False) == ["error", "ok"]


def test_every_request_gets_a_reply(kernel):
    kernel.run("class Sticky implements Policy { public int act(Observation seen) { return 0; } }")
    assert "invalid constructor reference" in kernel.error('agent("s", Sticky::new)')
    assert "StackOverflowError" in kernel.error("new Object() { public String toString() { return toString(); } }")
    assert "incomplete" in kernel.error("List.of(1,")
    assert kernel.client.history(hist_access_type="tail", n=1, reply=True, timeout=SECONDS)["content"]["history"] == []


def test_an_exception_in_a_policy_names_the_method_seed_and_line(kernel):
    kernel.run(
        'int zero = 0;\n\nvar faulty = policy("faulty", seen -> {\n    int share = 1 / zero;\n    return 0;\n});'
    )
    heading, frame, *_ = kernel.error("Experiment.on(Band.markov(2)).firstSeed(4).seeds(1).run(faulty)").splitlines()
    assert heading.endswith("faulty, seed 4: java.lang.ArithmeticException: / by zero")
    assert frame.startswith("\tat cell [") and frame.endswith("], line 4: int share = 1 / zero;")


def test_a_compile_error_marks_the_users_own_text_without_colours(kernel):
    assert kernel.error("int fine = 1,\n    wrong = fine + typo;").splitlines()[1:] == [
        "      wrong = fine + typo;",
        "                     ^^^^",
        "cannot find symbol",
        "  symbol:   variable typo",
    ]


def test_a_slip_gets_an_error_that_says_what_to_write(kernel):
    assert (
        kernel.error("Band.markov(8).activeRate(30)") == "BadInputException: activeRate is 30; it must be from 0 to 1"
    )
    clash = kernel.error("Experiment.on(Detection.of(100, 0)).run(FusionRules.gmm())")
    assert "\nThe methods for a Detection are Detectors." in clash
    assert "not applicable" not in clash
    assert kernel.error("Experiment.on(Detection.of(100, 0)).run(energy())").endswith("Fallow has Detectors.energy().")
    assert kernel.error("Experiment.on(Band.markov(8)).run(DRQN)").endswith("Fallow has drqn().")
    assert "Write public before it." in kernel.error("record Checked(int n) { Checked { n++; } }")
    assert "Fallow has" not in kernel.error("nothing()")
    assert "\tat " in kernel.error("List.of().get(0)")


@pytest.mark.parametrize("call", ["seeds|", "see|ds(3)", "seeds(|", "seeds(|)", "seeds(3|", "seeds(3)|", "seeds(3);|"])
def test_shift_tab_shows_the_signature_and_its_javadoc(kernel, call):
    shown = kernel.describe(f'import java.util.*;\nvar smile = "😀😀(";\nExperiment.on(Band.markov(2)).{call}')
    assert shown.startswith("Experiment<S> Experiment.seeds(int count)\n    How many seeds")


def test_shift_tab_knows_records_and_the_jdk(kernel):
    assert "Band Band.users(int count)\n    " in kernel.describe("Band.markov(2).users(|")
    assert "\n\nExperiment\n    Runs methods" in kernel.describe("Experiment.on|")
    jdk = kernel.describe('"text".repeat(|')
    assert jdk.startswith("String String.repeat(int count)\n    Returns") and "{@" not in jdk and "<p>" not in jdk


def test_completion_counts_code_points(kernel):
    code = 'var smile = "😀😀"; Band.marko'
    reply = kernel.client.complete(code + " // more", len(code), reply=True, timeout=SECONDS)["content"]
    assert (reply["matches"], code[reply["cursor_start"] : reply["cursor_end"]]) == (["markov("], "marko")


def test_finished_work_takes_the_bar_away(kernel):
    outputs = kernel.outputs('try (var bar = Host.current().progress("work")) { Thread.sleep(700); bar.report(0.5); }')
    shown = [output["data"] for output in outputs if "data" in output]
    assert "<progress" in shown[0]["text/html"]
    assert shown[-1] == {}


def test_interrupt_takes_away_the_bar_of_work_that_is_slow_to_stop(kernel):
    code = """try (var bar = Host.current().progress("work")) {
        try { while (true) bar.report(0.5); } finally { Thread.interrupted(); Thread.sleep(5000); }
    }"""
    *_, bar, error = kernel.interrupted(code, displays=3)
    assert bar["data"] == {} and "still running" in error["evalue"]


def test_interrupt_stops_the_work(kernel):
    code = "Experiment.on(Band.markov(8).users(4)).slots(500_000_000).run(dqn())"
    first, _, third, *_, last, _ = (output.get("data") for output in kernel.interrupted(code, displays=3))
    assert "<progress" in first["text/html"] and " left" in third["text/html"]
    assert last == {}
    workers = 'Thread.getAllStackTraces().keySet().stream().filter(t -> t.getName().equals("fallow-worker")).count()'
    assert kernel.run("Thread.sleep(500);", workers) == "0"


def test_a_type_that_is_not_listed_is_imported_when_named(kernel):
    assert kernel.run("new TreeMap<>(Map.of(1, Tier.class, 2, Trellis.class))") == (
        "{1=class fallow.hetnet.Tier, 2=class fallow.modulation.likelihood.Trellis}"
    )
    assert kernel.run("int later() { return new Score(2).points(); } record Score(int points) {} later()") == "2"
    assert kernel.describe("new ArrayDeque<String>().peekLast(|").startswith("E ArrayDeque.peekLast()")
    assert "cannot find symbol" in kernel.error("CellFailure.class")


def test_importing_what_was_imported_changes_nothing(kernel):
    record = "record Pair(List<Tier> tiers) {}"
    kernel.run(record, "var pair = new Pair(List.of());", "import java.util.List; import fallow.hetnet.*;", record)
    assert kernel.run("pair") == "Pair[tiers=[]]"


# The tests from here on come last, since they change what names mean.


def test_a_failed_declaration_or_import_leaves_the_name_as_it_was(kernel):
    kernel.run("Object link() { return Link.class; } String rule() { return myopic().name(); }")
    for slip in 'class Link { int n = "one"; }', "import nowhere.Link;", 'int myopic() { return "one"; }':
        kernel.error(slip)
        uses = (
            "var text = Link.class.getName() + myopic().name();",
            "text.equals(((Class<?>) link()).getName() + rule())",
        )
        assert kernel.run(*uses) == "true", slip


def test_a_cells_own_name_wins_and_variables_stay(kernel):
    kernel.run(
        "class Seven implements Agent<LocalView> { public int act(LocalView seen) { return 7; } }",
        "int ask(Agent<LocalView> agent) { return agent.act(null); } var seven = new Seven(); var usual = greedy();",
        'String label() { return """\n  Agent"""; }',
        "Environment none = null; var tree = new TreeSet<>(Set.of(1));",
        "class Agent { int id = 1; } record TreeSet(int size) {} Strategy greedy() { return bestFixed(); }",
        "int Band() { return 3; } /* Not ours. */ import org.nd4j.linalg.factory.Environment;",
    )
    now = "new Agent().id, new TreeSet(2).size(), Band(), greedy().name(), Environment.class, Band.class"
    assert kernel.run(f"List.of({now})") == (
        "[1, 2, 3, best-fixed, interface org.nd4j.linalg.factory.Environment, class fallow.sharing.Band]"
    )
    assert (
        kernel.run("List.of(ask(seven), label(), usual.name(), tree, none == null)") == "[7, Agent, greedy, [1], true]"
    )


def test_of_a_class_and_an_import_with_one_name_the_later_wins(kernel):
    kernel.run("import java.time.Year; record Dated(Year year) {} var dated = new Dated(Year.of(2020));")
    assert kernel.run("record Year(int n) {}", "new Year(1).n() + dated.year().getValue()") == "2021"
    assert kernel.run("import java.time.Year;", "Year.of(2020).equals(dated.year())") == "true"


def test_a_wildcard_leaves_listed_names_and_takes_the_others(kernel):
    assert kernel.run("Line.class.getPackageName()").startswith("fallow.")
    kernel.run("import java.awt.*; import java.sql.*; import java.lang.reflect.*; import static java.lang.Math.*;")
    kernel.run("import tech.tablesaw.plotly.components.*;")
    assert kernel.run("Stream.of(List.class, Method.class, Date.class, Line.class).map(Class::getName).toList()") == (
        "[java.util.List, fallow.experiment.Method, java.sql.Date, tech.tablesaw.plotly.components.Line]"
    )
    assert kernel.run("random().name()") == "random"


def test_the_system_that_was_imported_last_gives_the_methods(kernel):
    kernel.run(
        "var baseline = aloha(); import static fallow.access.Access.*; import static fallow.hetnet.Association.*;"
    )
    systems = "Stream.of(baseline, aloha(), dqn()).map(method -> method.system().getSimpleName()).toList()"
    assert kernel.run(systems) == "[Band, Contention, Hetnet]"
    kernel.run("import static fallow.sharing.Methods.*;")
    assert kernel.run("aloha().equals(baseline) && dqn().equals(Methods.dqn())") == "true"
    kernel.run("import static fallow.access.Access.aloha;")
    assert kernel.run("aloha().equals(Access.aloha())") == "true"


def test_a_reset_forgets_what_was_added_to_the_class_path(kernel, tmp_path):
    (tmp_path / "extras").mkdir()
    (tmp_path / "extras/Extra.java").write_text("package extras; public class Extra { public static int seven = 7; }")
    subprocess.run(["javac", tmp_path / "extras/Extra.java"], check=True)
    assert kernel.run(f"%classpath {tmp_path}", "extras.Extra.seven") == "7"
    kernel.run("%reset", "import java.util.function.*;")
    assert "package extras does not exist" in kernel.error("extras.Extra.seven")
