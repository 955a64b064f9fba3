// Fails `make lint` if the runtime's exports and their declarations differ.

import * as runtime from "./runtime/api.js";
import * as declared from "./templates/index.js";

runtime satisfies typeof declared;
declared satisfies typeof runtime;
