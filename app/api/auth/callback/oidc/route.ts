export { finishSingleSignOn as GET } from '@/lib/console/single-sign-on';
