// Runs before a notebook's first cell, after the imports that the launcher lists from the library's packages.
import fallow.measurement.Occupancy.One;
import java.nio.file.*;
import java.util.stream.*;
import tech.tablesaw.api.*;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Symbol;

// One block, because each snippet costs a run of the compiler.
{
    var kernel = getKernelInstance();
    var plainText = io.github.spencerpark.jupyter.kernel.display.mime.MIMEType.TEXT_PLAIN;
    for (Class<?> type : fallow.notebook.Views.TYPES) {
        kernel.getRenderer().createRegistration(type).preferring(plainText).register(
                (value, context) -> fallow.notebook.Views.of(value).forEach(context.getOutputContainer()::putData));
    }
    Host.install(new fallow.notebook.NotebookHost((id, forms, replace) -> {
        var data = new io.github.spencerpark.jupyter.kernel.display.DisplayData();
        forms.forEach(data::putData);
        data.setDisplayId(id);
        if (replace) {
            kernel.getIO().display.updateDisplay(data);
        } else {
            kernel.getIO().display.display(data);
        }
    }, System.getenv()));
}
