// Every page but the table.
import "./looks.js";
