export function VesselView() {
  return null;
}
