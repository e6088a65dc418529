// Runs before a notebook's first cell, after the imports that the launcher lists from the library's packages.
import fallow.measurement.Occupancy.One;
import java.nio.file.*;
import java.util.stream.*;
import tech.tablesaw.api.*;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Symbol;
