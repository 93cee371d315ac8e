// What the server last said of the table.
import { $ } from "../common/dom.js";

export const state = () => ({ ...$("#table").dataset });
export const version = () => Number($("#table").dataset.version);
export const isMyTurn = ({ seat, turn } = state()) => seat !== "" && seat === turn;
