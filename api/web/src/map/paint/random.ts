/** Numbers from 0 to 1 that are the same on every visit: the Lehmer generator MINSTD. */
export function randomFrom(text: string): () => number {
  const modulus = 2147483647;
  const multiplier = 48271;
  let state = 1;
  for (const letter of text) state = (state * multiplier + letter.charCodeAt(0)) % modulus || 1;
  return () => (state = (state * multiplier) % modulus) / modulus;
}
