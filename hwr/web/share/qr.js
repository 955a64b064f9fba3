import { html } from "lit-html";
import encodeQR from "qr";

/** What the largest code holds. A screen is never torn or stained, so little is spent on repair. */
export const MOST_IN_A_QR_CODE = 2953;
const QUIET_ZONE = 4;
/** In pixels. Smaller squares run into each other. */
const [USUAL_SIDE, LEAST_MODULE] = [240, 2];

/** @param {string} link */
export function qrCode(link) {
  const rows = encodeQR(link, "raw", { ecc: "low", border: QUIET_ZONE });
  const squares = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = Math.max(USUAL_SIDE, LEAST_MODULE * rows.length);
  return html`<svg class="qr ${side > USUAL_SIDE ? "dense" : ""}" role="img" aria-label="QR code" width=${side} viewBox="0 0 ${rows.length} ${rows.length}">
    <path d=${squares.join("")} />
  </svg>`;
}
