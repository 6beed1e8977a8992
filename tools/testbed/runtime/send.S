// Message dispatch for x86-64: find the method, then jump to it with the arguments untouched.
.text

// Looks up the selector in the class that %r11 holds.
.macro dispatch selector
  push %rdi; push %rsi; push %rdx; push %rcx; push %r8; push %r9; push %rax
  sub $128, %rsp
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movaps %xmm\n, 16*\n(%rsp)
  .endr
  mov \selector, %rsi
  mov %r11, %rdi
  call objc_requireMethod
  mov %rax, %r11
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movaps 16*\n(%rsp), %xmm\n
  .endr
  add $128, %rsp
  pop %rax; pop %r9; pop %r8; pop %rcx; pop %rdx; pop %rsi; pop %rdi
  jmp *%r11
.endm

.macro send name, receiver, selector
.globl \name
.type \name, @function
\name:
  test \receiver, \receiver
  jz return_zero
  mov (\receiver), %r11
  dispatch \selector
.endm

// The receiver's register points at the object and the class whose method is running.
.macro send_super name, receiver, selector
.globl \name
.type \name, @function
\name:
  mov 8(\receiver), %r11
  mov 8(%r11), %r11
  mov (\receiver), \receiver
  dispatch \selector
.endm

send objc_msgSend, %rdi, %rsi
send objc_msgSend_stret, %rsi, %rdx
send_super objc_msgSendSuper2, %rdi, %rsi
send_super objc_msgSendSuper2_stret, %rsi, %rdx

return_zero:
  xor %eax, %eax
  xor %edx, %edx
  xorps %xmm0, %xmm0
  xorps %xmm1, %xmm1
  ret

.section .note.GNU-stack, "", @progbits
