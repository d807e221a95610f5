// Every pragma. It is compiled with each STATE, to state0.shader and so on.

#pragma once
#pragma optimize(on)
#pragma region States
#pragma mark - One for each depth test

#if STATE == 0
#pragma blend off
#pragma cull back
#pragma depth less nowrite
#elif STATE == 1
#pragma blend alpha
#pragma cull front
#pragma depth lequal write
#elif STATE == 2
#pragma blend premultiplied
#pragma cull none
#pragma depth equal
#elif STATE == 3
#pragma blend add
#pragma cull off
#pragma depth gequal
#elif STATE == 4
#pragma blend multiply
#pragma depth greater
#elif STATE == 5
#pragma blend none
#pragma depth notequal
#elif STATE == 6
#pragma depth always
#elif STATE == 7
#pragma depth never
#else
#pragma depth off
#endif

#pragma endregion

#pragma stage vertex
void main() { gl_Position = vec4(0); }

#pragma stage fragment
void main() {}
